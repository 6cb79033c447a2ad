#!/usr/bin/env bash
# Measures results/reference/ anew: all of it in about 45 minutes, or the parts named. It needs a
# quiet machine with 6 GB of memory to spare and Linux 6.13, for the million fibers.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$HEIST_ROOT" # so that the stored commands hold no local path

declare -A sweeps=(
    [sum]=sweeps/sum-full.ini
    [topk]=sweeps/topk-full.ini
    [sleepers]=sweeps/sleepers-full.ini
    [queues]=sweeps/queues-full.ini
    [sources]=sweeps/sources-full.ini
    [runtime]=sweeps/runtime.ini
    [calls]=workloads/api/calls.ini
    [peers-computing]=sweeps/peers-computing.ini
    [peers-waiting]=sweeps/peers-waiting.ini
)

# To keep the repository small. The report holds every chart, so only those that a page shows also
# stay as files. Of the runtime's own two parts, the docs need only the summary.
prune() {
    local file
    for file in "$1"/charts/*; do
        if [[ $file == *.png || $file == *.pdf ]] || ! grep -qrF "${file%.*}.svg" README.md docs; then
            rm "$file"
        fi
    done
    rmdir --ignore-fail-on-non-empty "$1/charts"
    [[ $1 != */runtime && $1 != */calls ]] || rm "$1"/{report.html,runs.csv}
}

chosen=("$@")
(($#)) || chosen=("${!sweeps[@]}")
for name in "${chosen[@]}"; do
    [[ ${sweeps[$name]:-} ]] || die "there is no part '$name'; the parts are: ${!sweeps[*]}"
done

build_for_timing
[[ ${chosen[*]} != *peers* ]] || scripts/peers.sh

for name in "${chosen[@]}"; do
    folder=results/reference/$name
    rm -rf "$folder"
    "$HEIST_BUILD/heist" sweep "${sweeps[$name]}" --out "$folder"
    prune "$folder"
done
