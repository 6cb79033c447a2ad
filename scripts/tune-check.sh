#!/usr/bin/env bash
# Holds `heist tune` against a full sweep of the same settings. For each workload it prints the
# share of the sweep's runs that tune took, and its choice's time over that of the sweep's best:
# in the sweep, where the best has luck on its side, and in a rematch of the two.
#
# Usage: scripts/tune-check.sh [WORKLOAD:SIZE...]
# HEIST names the binary (build/heist), and SCHEDULERS narrows the search.
set -euo pipefail
export LC_ALL=C

heist=${HEIST:-$(dirname "$0")/../build/heist}
schedulers=${SCHEDULERS:-plain,serial,shared,stealing,stealing-eager,fibers}
rematch_rounds=40
(($#)) || set -- fib:28 range-sum:2M mergesort:100k nqueens:11 matmul:128

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

quietly() {
    "$heist" "$@" 2>"$scratch/log" || { cat "$scratch/log" >&2; exit 1; }
}

# Reads rows of runs.csv, and prints "MEDIAN SCHEDULER,THREADS,THRESHOLD" for each, fastest first.
medians() {
    awk -F, '$8 == "ok" { print $2 "," $3 "," $4, $10 }' | sort -k1,1 -k2,2g | awk '
        function flush() { if (n) print (t[int((n + 1) / 2)] + t[int(n / 2) + 1]) / 2, cell; n = 0 }
        $1 != cell { flush(); cell = $1 }
        { t[++n] = $2 }
        END { flush() }' | sort -g
}

# ratio MEDIANS_FILE SETTING OTHER_SETTING
ratio() {
    awk -v a="$2" -v b="$3" '{ m[$2] = $1 } END { printf "%.3f", m[a] / m[b] }' "$1"
}

# section NAME WORKLOAD SETTING prints a section of a sweep file.
section() {
    local scheduler threads threshold
    IFS=, read -r scheduler threads threshold <<<"$3"
    printf '[%s]\nworkload = %s\nscheduler = %s\nthreads = %s\nthreshold = %s\n' \
        "$1" "$2" "$scheduler" "$threads" "${threshold:-1}"
}

check() {
    local workload=${1%:*} size=${1#*:} thresholds row choice best runs all_runs
    local job=("$workload" --size "$size" --scheduler "$schedulers" --threads '1..max*2')
    thresholds=$(quietly tune "${job[@]}" --dry-run | sed -n 's/.*threshold //p' | sort -u | paste -sd,)
    row=$(quietly tune "${job[@]}" --format csv | tail -n 1)
    choice=$(cut -d, -f2-4 <<<"$row")
    runs=${row##*,}

    quietly run "${job[@]}" --threshold "${thresholds:-1}" --format csv >"$scratch/sweep.csv"
    all_runs=$(($(wc -l <"$scratch/sweep.csv") - 1))
    medians <"$scratch/sweep.csv" >"$scratch/sweep"
    read -r _ best <"$scratch/sweep"

    { section choice "$workload" "$choice" && section best "$workload" "$best"; } >"$scratch/two.ini"
    quietly run "$scratch/two.ini" --size "$size" --repeat $rematch_rounds --format csv |
        medians >"$scratch/rematch"
    echo "$1: $choice in $runs of $all_runs runs; against $best:" \
        "$(ratio "$scratch/sweep" "$choice" "$best") in the sweep," \
        "$(ratio "$scratch/rematch" "$choice" "$best") in the rematch"
}

for given; do
    check "$given"
done
