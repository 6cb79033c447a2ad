# shellcheck shell=bash
# What the tests of the installed product share.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

# The commands, from the message about an unknown one: another route than the completion's.
heist_commands() {
    { heist no-such-command 2>&1 || true; } | sed -n 's/.*the commands are //p' | tr -d , |
        grep . || die "heist did not name its commands"
}
