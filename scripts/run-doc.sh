#!/usr/bin/env bash
# Runs a Markdown page as a test: its blocks in order, in one shell, in an empty folder, with a
# HOME of its own. The words after a block's opening fence say what to do with it:
#
#   sh                run it; each command must succeed
#   sh checkout       run it in the folder given with --checkout; without one it is skipped
#   sh skip WHY...    do not run it
#   LANG file=NAME    write it to the file NAME
#   LANG append=NAME  add it to the file NAME
#   text output       each line must be in what the last `sh` block printed; spacing is free, and
#                     ... stands for any text
#
# Any other block is only for reading.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

usage="usage: run-doc.sh [--prefix INSTALLED_HEIST] [--checkout SCRATCH_CLONE] PAGE.md"
checkout=''
while (($# > 1)); do
    case $1 in
    --prefix) use_prefix "$(realpath "$2")" ;;
    --checkout) checkout=$(realpath "$2") ;;
    *) die "$usage" ;;
    esac
    shift 2
done
[[ -f ${1:-} ]] || die "$usage"
page=$1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/blocks" "$scratch/home" "$scratch/work"

# The step_ functions run in the page's shell. Each takes a file with a block's text.
step_run() {
    sed 's/^/$ /' "$1"
    # shellcheck disable=SC1090 # the block is cut out of the page at run time
    source "$1" >"$DOC_OUTPUT" 2>&1
    cat "$DOC_OUTPUT"
}

step_run_in() {
    pushd "$2" >/dev/null
    step_run "$1"
    popd >/dev/null
}

step_add() {
    mkdir -p "$(dirname "$2")"
    cat "$1" >>"$2"
}

step_expect() {
    local line pattern
    while read -r line; do
        pattern=$(sed -E 's/[][\\.*^$+?(){}|]/\\&/g; s/(\\\.){3}/.*/g; s/ +/ +/g' <<<"$line")
        grep -qE -- "$pattern" "$DOC_OUTPUT" && continue
        echo "This line was not printed: $line"
        return 1
    done <"$1"
}

# translate BLOCK LANGUAGE [MARK...] prints the command that carries a block out.
translate() {
    local block=$1 name=${3:-}
    name=${name#*=}
    case "$2 ${3:-}" in
    'sh ') printf 'step_run %q\n' "$block" ;;
    'sh checkout')
        if [[ $checkout ]]; then
            printf 'step_run_in %q %q\n' "$block" "$checkout"
        else
            say "$page:${block##*/}: skipped: it needs --checkout"
        fi
        ;;
    'sh skip') say "$page:${block##*/}: skipped: ${*:4}" ;;
    *' file='*) printf 'rm -f %q; step_add %q %q\n' "$name" "$block" "$name" ;;
    *' append='*) printf 'step_add %q %q\n' "$block" "$name" ;;
    'text output') printf 'step_expect %q\n' "$block" ;;
    *' ') ;;
    *) die "$page:${block##*/}: unknown mark '$3'" ;;
    esac
}

# Cuts each block into a file named for its line, and prints the script that runs them.
page_as_script() {
    local line number=0 block='' indent='' marks=()
    while IFS= read -r line || [[ $line ]]; do
        number=$((number + 1))
        if [[ ! $line =~ ^(\ *)\`\`\`(.*) ]]; then
            [[ -z $block ]] || printf '%s\n' "${line#"$indent"}" >>"$block"
        elif [[ $block ]]; then
            printf 'echo %q >%q\n' "${block##*/}" "$scratch/line"
            translate "$block" "${marks[@]:-text}"
            block=''
        else
            block=$scratch/blocks/$number indent=${BASH_REMATCH[1]}
            read -ra marks <<<"${BASH_REMATCH[2]}"
            : >"$block"
        fi
    done <"$page"
    [[ -z $block ]] || die "$page:${block##*/}: the block is never closed"
}

page_as_script >"$scratch/script"
grep -q '^step_run' "$scratch/script" || die "$page has no command to run"

export -f step_run step_run_in step_add step_expect
if ! (cd "$scratch/work" && HOME=$scratch/home DOC_OUTPUT=$scratch/output \
    bash -e -o pipefail "$scratch/script" </dev/null); then
    say "The last commands printed:"
    cat "$scratch/output" >&2
    die "$page:$(<"$scratch/line"): this block failed"
fi
say "$page: every block that was run passed"
