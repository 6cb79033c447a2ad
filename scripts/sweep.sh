#!/usr/bin/env bash
# From a fresh clone to charts: installs what is missing, builds, and runs the tour.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

usage() {
    cat <<'TEXT'
Usage: scripts/sweep.sh [--out DIR] [OPTION...]

Installs what is missing, builds heist, runs sweeps/tour.ini and prints where the charts are.
Each run gets a new folder under results/, unless --out names one to fill or resume.
Other options go to `heist sweep`, for example: --repeat 3
TEXT
}

# Results of another build cannot be extended, so an earlier tour's folder is never reused.
new_folder() {
    local number=1
    while [[ -e $HEIST_ROOT/results/tour-$number ]]; do
        number=$((number + 1))
    done
    echo "$HEIST_ROOT/results/tour-$number"
}

out='' options=()
while (($#)); do
    case $1 in
    -h | --help) usage && exit ;;
    --out=*) out=${1#*=} ;;
    --out) out=${2:?--out needs a folder} && shift ;;
    *) options+=("$1") ;;
    esac
    shift
done

build_for_timing

out=${out:-$(new_folder)}
status=0
"$HEIST_BUILD/heist" sweep "$HEIST_ROOT/sweeps/tour.ini" --out "$out" "${options[@]}" || status=$?

if [[ -f $out/report.html ]]; then
    printf '\nCharts:  %s\nReport:  %s\nResults: %s\n' \
        "$out/charts" "$out/report.html" "$out/runs.csv"
fi
exit "$status"
