#!/usr/bin/env bash
# Measures results/reference/ anew: all of it in about 40 minutes, or the parts named. It needs a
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
    # These are most of the size, and `heist report` draws them again.
    rm "$folder"/charts/*.{png,pdf}
done
