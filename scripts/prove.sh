#!/usr/bin/env bash
# prove.sh [stress|faults|asan|tsan|model]... runs the long forms of the runtime's checks, by
# default all. HEIST_STRESS_SEED chooses other programs, and HEIST_STRESS_SECONDS sets how long each
# half of a sanitizer's run lasts. docs/promises.md says what each part shows.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# run_test stress|fault [SANITIZERS]
run_test() {
    local sanitizers=${2:-}
    local folder=$HEIST_BUILD-prove${sanitizers:+-${sanitizers%%,*}}
    need_packages build-essential cmake pkg-config libhwloc-dev libcmocka-dev
    configure "$folder" -DHEIST_HARNESS=OFF -DHEIST_SANITIZE="$sanitizers"
    build "$folder" "runtime_$1_test"
    "$folder/runtime/tests/stress/runtime_$1_test"
}

run_sanitized() {
    HEIST_STRESS_SECONDS=${HEIST_STRESS_SECONDS:-120} run_test stress "$1"
    HEIST_FAULT_PROGRAMS=6 run_test fault "$1"
}

prove_stress() {
    HEIST_STRESS_TASKS=1000000000 HEIST_STRESS_CYCLES=100000 run_test stress
}

prove_faults() {
    HEIST_FAULT_PROGRAMS=24 run_test fault
}

prove_asan() {
    run_sanitized address,undefined
}

prove_tsan() {
    run_sanitized thread
}

prove_model() {
    "$HEIST_ROOT/.ci/model.sh" --long
}

all=(stress faults asan tsan model)
(($#)) || set -- "${all[@]}"
for part; do
    [[ $(type -t "prove_$part") == function ]] || die "there is no part '$part'; they are: ${all[*]}"
done
for part; do
    say "==== $part"
    "prove_$part"
done
say "passed: $*"
