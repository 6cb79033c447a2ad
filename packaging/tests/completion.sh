#!/usr/bin/env bash
# completion.sh PREFIX: what Tab offers, for every command and option that --help has.
set -euo pipefail
# shellcheck source=packaging/tests/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

use_prefix "$1"
# shellcheck source=packaging/completion.bash
source "$1/share/bash-completion/completions/heist"

# offers WANTED WORD...: with those words after `heist`, the last being completed.
offers() {
    local wanted=$1
    COMP_WORDS=(heist "${@:2}")
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _heist heist "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ " ${COMPREPLY[*]} " == *" $wanted "* ]] ||
        die "'${COMP_WORDS[*]}' offers '${COMPREPLY[*]}', without '$wanted'"
}

commands=$(heist_commands)
for command in $commands; do
    offers "$command" ''
    for option in $(heist "$command" --help | grep -oP '^ +(-\w, )?\K--[a-z-]+'); do
        offers "$option" "$command" --
    done
done

offers range-sum run ran
offers stealing-eager sweep fib --scheduler ste
offers plain,fibers sweep fib --scheduler plain,f
offers tbb run fib --scheduler t
offers csv run fib --format = c
cd "$1"
offers share sweep fib --out sh
offers share/heist/sweeps/tour.ini sweep share/heist/sweeps/to
