#!/usr/bin/env bash
# Compares a program with itself again and again, and counts how often a 5% gate fails: that of
# `heist compare`, and one on hyperfine's mean times. Every failure is a false alarm.
#
# Usage: scripts/false-alarms.sh alone|busy [TRIALS]     HEIST names the binary (build/heist).
set -euo pipefail

neighbour=${1:-}
trials=${2:-40}
rounds=10
heist=${HEIST:-$(dirname "$0")/../build/heist}
if [[ ! $neighbour =~ ^(alone|busy)$ || ! $trials =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 alone|busy [TRIALS]" >&2
    exit 2
fi
for program in "$heist" hyperfine; do
    command -v "$program" >/dev/null || { echo "$0: $program is missing" >&2; exit 2; }
done

scratch=$(mktemp -d)
neighbours=()
clean_up() {
    if ((${#neighbours[@]})); then kill "${neighbours[@]}" 2>/dev/null || :; fi
    rm -rf "$scratch"
}
trap clean_up EXIT

# Bursts, as from other jobs on a CI machine: a steady load would slow both sides alike.
keep_busy() {
    while :; do
        timeout "0.$((RANDOM % 3 + 1))" sha256sum /dev/zero || :
        sleep "0.0$((RANDOM % 9 + 1))"
    done
}

if [[ $neighbour == busy ]]; then
    for _ in $(seq "$(nproc)"); do
        keep_busy &
        neighbours+=($!)
    done
fi

head -c 1000000 /dev/zero >"$scratch/input"
work="sha256sum '$scratch/input'"

heist_fails() {
    "$heist" compare --command "$work" --command "$work" --repeat $rounds --format csv \
        >"$scratch/heist.csv" 2>"$scratch/log" && return 1
    grep -q ',regression$' "$scratch/heist.csv" || { cat "$scratch/log" >&2; exit 1; }
}

hyperfine_fails() {
    hyperfine --shell=none --warmup 1 --runs $rounds --export-csv "$scratch/hyperfine.csv" \
        -n old "$work" -n new "$work" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; exit 1; }
    awk -F, '{ mean[$1] = $2 } END { exit !(mean["new"] > 1.05 * mean["old"]) }' \
        "$scratch/hyperfine.csv"
}

heist_alarms=0
hyperfine_alarms=0
for _ in $(seq "$trials"); do
    if heist_fails; then heist_alarms=$((heist_alarms + 1)); fi
    if hyperfine_fails; then hyperfine_alarms=$((hyperfine_alarms + 1)); fi
done
echo "$neighbour: heist failed $heist_alarms of $trials, hyperfine $hyperfine_alarms of $trials"
