#!/usr/bin/env bash
# Checks the built peers, all or those named. heist runs each at small sizes and compares its
# answers with those it works out itself, so a parameter that a peer does not know shows too.
set -euo pipefail
# shellcheck source=workloads/peers/toolchains.sh
source "$(dirname "${BASH_SOURCE[0]}")/../toolchains.sh"
export HEIST_PEERS=$PEERS

# Uneven sizes, so that no split comes out exact.
CELLS=(
    'fib --size 19 --threshold 1,7'
    'nqueens --size 9 --threshold 1,20'
    'skynet --size 12347 --threshold 1,25'
    'range-sum --size 1000003 --set leaf=vector,scalar'
    'range-sum --size 6100000001 --threshold 100000000 --threads 2' # outgrows 64 bits
    'topk --size 100003 --threshold 999 --set k=37 --set seed=7 --set leaf=vector,scalar'
    'topk --size 7 --threshold 2'
    'uts --size 6'
    'uts --size 50 --set tree=binomial --set q=0.12'
    'mergesort --size 10007 --threshold 1,100'
    'matmul --size 67 --threshold 1,16'
    'loop --size 1003 --set cost=50 --set skew=none,ramp --set shape=halved,flat --set serial=12.5'
    'submit --size 101 --set gap=50us'
    'parked --size 1003 --set sleep=5ms --set stack=compact'
    'sleepers --size 1003 --set sleep=5ms'
    'spawn --size 2003'
    'yield --size 10007'
    'pingpong --size 1003'
    'queue-basic --size 10007 --set capacity=3'
    'queue-fast --size 10007 --set consumers=3 --set work=1us'
    'queue-ordered --size 103 --set producers=5 --set gap=10us'
)

failures=0

fail() {
    say "FAILED: $*"
    failures=$((failures + 1))
}

# check_cell PEER WORKLOAD OPTION...
check_cell() {
    local options=(--scheduler "$1" --repeat 1 --timeout 60 --format csv) rows
    [[ $* == *--threads* ]] || options+=(--threads '1,3')
    rows=$("$HEIST_BUILD/heist" run "${@:2}" "${options[@]}" 2>/dev/null | tail -n +2) || true
    [[ $rows == *"$1 has no version of $2"* ]] && return
    checked=$((checked + 1))
    if [[ ! $rows ]] || grep -v ',1,ok,' <<<"$rows" >&2; then
        fail "$*"
    fi
}

# check_exit CODE PEER ARGUMENT...
check_exit() {
    local code=0 message
    message=$(timeout 60 "$PEERS/$2" "${@:3}" 2>&1 >/dev/null) || code=$?
    [[ $code == "$1" && $message == "$2: "* ]] || fail "${*:2}: exit code $code: $message"
}

check_refusals() {
    local valid=(fib threshold=1 threads=1)
    [[ $1 != go ]] || valid=(spawn threads=1)
    check_exit 2 "$1"
    check_exit 2 "$1" "${valid[@]}"
    check_exit 2 "$1" "${valid[@]}" size=5 colour=red
    check_exit 2 "$1" "${valid[@]}" size=5 size=6
    check_exit 2 "$1" "${valid[@]}" size=5x
    check_exit 2 "$1" "${valid[@]}" size=0
    check_exit 3 "$1" null threads=1 size=5
}

chosen=("$@")
(($#)) || chosen=("${PEER_NAMES[@]}")
for name in "${chosen[@]}"; do
    version=$("$PEERS/$name" --version) || die "run scripts/peers.sh $name first"
    checked=0
    for cell in "${CELLS[@]}"; do
        read -ra words <<<"$cell"
        check_cell "$name" "${words[@]}"
    done
    [[ $name != java ]] || check_cell java topk --size 100003 --set style=latch
    ((checked)) || fail "$name has no workloads"
    check_refusals "$name"
    say "$name ($version): $checked cases run"
done
((failures == 0)) || die "$failures checks failed"
