#!/usr/bin/env bash
# run-doc.sh passes a sound page, and fails each kind of broken one at the right line.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

page=$(mktemp)
trap 'rm -f "$page"' EXIT

# run_page LINE...: ~~~ stands for a fence.
run_page() {
    printf '%s\n' "$@" | tr '~' '`' >"$page"
    "$HEIST_ROOT/scripts/run-doc.sh" "$page" 2>&1
}

# fails_with MESSAGE LINE...
fails_with() {
    local said
    ! said=$(run_page "${@:2}") || die "this page passed: ${*:2}"
    [[ $said == *"$1"* ]] || die "expected '$1' in: $said"
}

run_page '~~~c file=in/a' one '~~~' '  ~~~c append=in/a' '  two (2)' '  ~~~' \
    '~~~sh' 'cd in' '~~~' '~~~sh skip it fails' false '~~~' '~~~' 'only text' '~~~' \
    '~~~sh' 'cat a' '~~~' '~~~text output' one 't...  (2)' '~~~'

fails_with ':2: this block failed' text '~~~sh' false true '~~~'
fails_with ':1: this block failed' '~~~sh' 'false | cat' '~~~'
fails_with 'not printed: a.c' '~~~sh' 'echo abc' '~~~' '~~~text output' a.c '~~~'
fails_with 'never closed' '~~~sh' true
fails_with 'unknown mark' '~~~sh skpi' true '~~~'
fails_with 'no command to run' '~~~sh checkout' true '~~~'
