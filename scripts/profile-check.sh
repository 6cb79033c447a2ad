#!/usr/bin/env bash
# Holds `heist profile` against arithmetic and against measurements. It prints one line for each
# case, and exits with 1 if any missed its target. Run it on an idle machine with 2 cores or more.
#
# Usage: scripts/profile-check.sh [CHECK...]     HEIST names the binary (build/heist).
# The checks: parallelism computing sleeping diagnosis overhead
set -euo pipefail

root=$(dirname "$0")/..
heist=${HEIST:-$root/build/heist}
naps=$root/harness/tests/data/naps.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
misses=0

# profile ARGUMENT... leaves a profile in $scratch/out.
profile() {
    "$heist" profile "$@" --out "$scratch/out" >"$scratch/log" 2>&1 || {
        cat "$scratch/log" >&2
        exit 1
    }
}

# columns FILE NAME... prints those columns of each row; - stands for an empty field.
columns() {
    tr -d '\r' <"$1" | awk -F, -v names="${*:2}" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; count = split(names, wanted, " "); next }
        { for (i = 1; i <= count; i++)
              printf "%s%s", $at[wanted[i]] == "" ? "-" : $at[wanted[i]], i < count ? " " : "\n" }'
}

# judge LABEL VALUE REFERENCE PERCENT
judge() {
    awk -v label="$1" -v value="$2" -v reference="$3" -v limit="$4" 'BEGIN {
        error = 100 * (value / reference - 1)
        missed = error > limit || error < -limit
        printf "%-52s %8.3g against %8.3g %+6.1f%% %s\n", label, value, reference, error,
            missed ? "MISSED" : "ok"
        exit missed }' || misses=$((misses + 1))
}

# judge_predictions LABEL FEWEST_THREADS PERCENT
judge_predictions() {
    local scheduler threads predicted measured
    while read -r scheduler threads predicted measured; do
        if [[ $measured != - ]] && ((threads >= $2)); then
            judge "$1, $scheduler on $threads" "$predicted" "$measured" "$3"
        fi
    done < <(columns "$scratch/out/scaling.csv" scheduler threads predicted_speedup measured_speedup)
}

# 20,000 items, of which the serial ones and one piece of 10 are on the longest path.
check_parallelism() {
    echo "Parallelism against the arithmetic, within 20%"
    for serial in 5 20 50; do
        profile loop --set serial=$serial --scheduler stealing --threads max --repeat 1
        judge "loop serial=$serial" "$(columns "$scratch/out/profile.csv" parallelism)" \
            "$(awk "BEGIN { print 20000 / (200 * $serial + 10) }")" 20
    done
}

check_computing() {
    echo "Predicted against measured speedup on 2 cores, within 10%"
    local words
    for workload in 'fib --size 37 --threshold 20' 'nqueens --threshold 9' 'mergesort' 'matmul' \
        'loop --set serial=20'; do
        read -ra words <<<"$workload"
        profile "${words[@]}" --threads 2 --repeat 10
        judge_predictions "${words[0]}" 2 10
    done
}

check_sleeping() {
    echo "Predicted against measured speedup of tasks that sleep, within 15%"
    for shape in tree flat ramp phases; do
        profile "$naps" --set shape=$shape --set nap=25ms --repeat 5 --threads '8..64*2'
        judge_predictions "naps $shape" 8 15
    done
}

# expect_diagnosis NAME ARGUMENT...
expect_diagnosis() {
    profile "${@:2}" --scheduler stealing --threads max --repeat 1
    local found verdict=ok
    found=$(columns "$scratch/out/profile.csv" diagnosis)
    [[ $found == "$1" ]] || verdict="MISSED: not $1" misses=$((misses + 1))
    printf '%-52s %s %s\n' "${2##*/} ${*:3}" "$found" "$verdict"
}

check_diagnosis() {
    echo "The diagnosis of workloads with one fault each, and of one with none"
    expect_diagnosis too-little-parallelism loop --threshold 5000
    expect_diagnosis serial-stretch loop --set serial=20
    expect_diagnosis tasks-too-small loop --size 1M --threshold 1 --set cost=1
    expect_diagnosis imbalance loop --threshold 1250 --set skew=ramp
    expect_diagnosis blocked-in-waits "$naps" --size 256 --set nap=1ms
    expect_diagnosis none loop --size 100k
}

# A tracer is reached only through the word that an inline fork loads anyway, so all that a fork
# can cost when nobody profiles shows against plain recursion.
check_overhead() {
    echo "fib with a fork at every call: not profiled, it is at most 5% slower than plain C"
    local plain serial
    "$heist" sweep fib --scheduler plain,serial --repeat 20 --out "$scratch/fib" >/dev/null 2>&1
    { read -r plain && read -r serial; } < <(columns "$scratch/fib/summary.csv" median_seconds)
    awk "BEGIN { printf \"serial takes %.3g s and plain %.3g s\\n\", $serial, $plain
                 exit $serial > 1.05 * $plain }" || misses=$((misses + 1))
    profile fib --scheduler stealing --threads 1 --repeat 1
    judge "its profiled work against that, within 20%" \
        "$(columns "$scratch/out/profile.csv" work_seconds)" "$serial" 20
}

(($#)) || set -- parallelism computing sleeping diagnosis overhead
for check; do
    declare -F "check_$check" >/dev/null || { echo "$0: there is no check '$check'" >&2; exit 2; }
done
for check; do
    "check_$check"
    echo
done
echo "$misses missed"
((misses == 0))
