#!/usr/bin/env bash
# fuzz.sh [--quick] [TARGET...] fuzzes the parsers under ASan and UBSan, each for ten minutes or for
# FUZZ_SECONDS. With --quick, each gets a few thousand inputs from a fixed seed.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

sources=$HEIST_ROOT/harness/tests/fuzz
folder=$HEIST_BUILD-fuzz
length=(-max_total_time="${FUZZ_SECONDS:-600}")
grown=$folder/corpus # a later run goes on from here
if [[ ${1:-} == --quick ]]; then
    shift
    length=(-seed=1 -runs=10000 -max_total_time=20)
    grown=$folder/quick-corpus
    rm -rf "$grown"
fi
mapfile -t known < <(ls "$sources/corpus")
(($#)) || set -- "${known[@]}"
for target; do
    [[ " ${known[*]} " == *" $target "* ]] ||
        die "there is no target '$target'; the targets are: ${known[*]}"
done

need_heist_packages
need_packages clang libclang-rt-dev
configure "$folder" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
    '-DCMAKE_C_FLAGS_DEBUG=-O1 -fsanitize=fuzzer-no-link' '-DHEIST_SANITIZE=address,undefined'
build "$folder" "${@/#/fuzz_}"

export G_SLICE=always-malloc G_DEBUG=fatal-warnings # ASan sees GLib's memory; misuse aborts
failed=()
for target; do
    mkdir -p "$grown/$target"
    log=$folder/$target.log
    if "$folder/harness/tests/fuzz/fuzz_$target" "${length[@]}" -max_len=2048 -timeout=60 \
        -dict="$sources/words.dict" -artifact_prefix="$folder/$target-" \
        "$grown/$target" "$sources/corpus/$target" 2>"$log"; then
        say "$target: $(tail -n 1 "$log")"
    else
        tail -n 60 "$log" >&2
        failed+=("$target")
    fi
done
((${#failed[@]} == 0)) ||
    die "faults in: ${failed[*]}. Once they are fixed, put their inputs in $sources/corpus"
