#!/usr/bin/env bash
# manual.sh PREFIX: the man page is clean roff, and shows every word of every --help.
set -euo pipefail
# shellcheck source=packaging/tests/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

use_prefix "$1"
page=$1/share/man/man1/heist.1

warnings=$(groff -man -ww -z "$page" 2>&1)
[[ -z $warnings ]] || die "$warnings"

one_line() {
    tr -s ' \n' ' ' | sed 's/^ //; s/ $//; s/Usage: //'
}

shown=$(groff -man -Tutf8 -P-cbou -rLL=2000n "$page" | one_line)
commands=$(heist_commands)
for command in '' $commands; do
    [[ $shown == *"$(heist ${command:+"$command"} --help | one_line)"* ]] ||
        die "the man page differs from: heist $command --help"
done
