#!/usr/bin/env bash
# Tests `heist sweep --slurm` against real Slurm, in the cluster of slurm-cluster.sh. This needs
# root. Arguments choose tests by name.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if [[ ${1:-} != --in-cluster ]]; then
    [[ $(id -u) == 0 ]] || skip "a Slurm cluster needs root"
    build_command
    PATH=$(realpath "$HEIST_BUILD"):$PATH \
        exec "$HEIST_ROOT/scripts/slurm-cluster.sh" "$HEIST_ROOT/scripts/slurm-test.sh" \
        --in-cluster "$@"
fi
shift

# await COMMAND... waits until the command succeeds.
await() {
    local deadline=$((SECONDS + 150))
    until "$@"; do
        ((SECONDS < deadline)) || die "gave up waiting for: $*"
        sleep 0.1
    done
}

# same WHAT EXPECTED FOUND
same() {
    [[ $2 == "$3" ]] || die "$1: expected '$2', found '$3'"
}

# exits CODE COMMAND... runs it, with its messages in the file `said`.
exits() {
    local code=0
    "${@:2}" 2>>said || code=$?
    same "the exit code of ${*:2}" "$1" "$code"
}

said() {
    grep -qF -- "$1" said || die "it did not say '$1'"
}

# The jobs that were submitted from this folder, and have not ended.
jobs_here() {
    squeue --noheader --array --format='%i %Z' "$@" | awk -v here="$PWD" '$2 == here { print $1 }'
}

no_jobs_here() {
    [[ ! $(jobs_here) ]]
}

has_jobs_here() {
    [[ $(jobs_here "$@") ]]
}

# rows PATTERN counts rows of o/runs.csv.
rows() {
    grep -c -- "$1" o/runs.csv || true
}

# Each workload with each node that it ran on.
placements() {
    sed -nE 's/^([^,]*),.* node=(\w+).*/\1 \2/p' o/runs.csv | sort -u
}

# A sweep of 6 runs, whose fourth writes its node, job and process to `stuck`, and waits for SIGUSR1.
sticking=(heist sweep --command 'sh p.sh {n}' --set n=1..2 --repeat 3 --slurm --out o)
write_sticking_program() {
    cat >p.sh <<'END'
echo >>count
[ "$(wc -l <count)" = 4 ] || exit 0
trap 'exit 0' USR1
echo "$SLURMD_NODENAME $SLURM_JOB_ID $$" >new
mv new stuck
while :; do sleep 0.1; done
END
}

# start_until_stuck OPTION... sets `waiter`, `node`, `job` and `stuck_process`.
start_until_stuck() {
    write_sticking_program
    "${sticking[@]}" "$@" 2>>said &
    waiter=$!
    await test -e stuck
    read -r node job stuck_process <stuck
}

only_the_stuck_run_was_lost() {
    same "rows" "6 6" "$(rows ^command) $(rows ,ok,)"
    same "runs started" 7 "$(wc -l <count)"
}

test_a_sweep_file_ends_as_a_local_one() {
    cp "$HEIST_ROOT"/workloads/example/*.c .
    local plugin=(*.c)
    cat >s.ini <<END
repeat = 2
threads = 1, max
scheduler = plain, stealing
[fib]
size = 10, 12
[null]
[nqueens]
size = 5
[mine]
workload = ${plugin[0]}
size = 10
END
    # Neither of these may hide the jobs, or make sbatch wait.
    SQUEUE_PARTITION=wide SBATCH_WAIT=1 exits 0 heist sweep s.ini --slurm --out o
    said "4 workloads in 3 tasks"
    said "20/20 runs"
    same "workloads, each on one node" 4 "$(placements | wc -l)"
    same "rows with a node" 20 "$(rows ' node=n[12]')"
    exits 0 heist sweep s.ini --threads 1 --out local # max is 1 on n1 and n2
    cmp <(cut -d, -f1-9,13 o/runs.csv | sort) <(cut -d, -f1-9,13 local/runs.csv | sort)
    diff <(cd o && find . -name slurm -prune -o -print | sort) <(cd local && find . | sort)
}

test_text_stays_text_and_options_pass_through() {
    local odd=$'a b\'c"d %j%% $(touch ran) `touch ran` \\x\n#SBATCH -p none\n\xff'
    mkdir "$odd"
    cp "$(command -v heist)" "$odd"
    cd "$odd"
    cat >p.sh <<'END'
squeue --noheader --job="$SLURM_JOB_ID" --format='%P %a %j %k %h' >seen
printf '%s\n' "$1" >>seen
END
    exits 0 ./heist sweep --command "sh p.sh '\$HOME %j'" --repeat 1 --slurm --out "$odd" \
        --sbatch "-p p --account=lab --job-name=mine --comment='\$x 100%'"
    same "what the job saw" $'p lab mine $x 100% NO\n$HOME %j' "$(<seen)"
    test -s "$odd/report.html"
    same "commands run from names" "" "$(find .. -name ran)"
}

test_a_refusal_is_an_error() {
    exits 2 heist sweep null --slurm --sbatch --partition=none --out o
    said "invalid partition specified: none"
}

test_detach_submits_once_and_collects() {
    local command=(heist sweep a b --command true --repeat 2 --slurm --sbatch --hold --detach --out o)
    exits 0 "${command[@]}"
    exits 0 "${command[@]}"
    same "jobs" 2 "$(jobs_here | wc -l)"
    jobs_here | xargs scontrol release
    await no_jobs_here
    exits 0 "${command[@]}"
    same "rows" 4 "$(rows ,ok,)"
    same "submissions" 1 "$(grep -c Submitted said)"
    test -s o/report.html
}

test_ctrl_c_cancels_and_keeps_the_rows() {
    start_until_stuck
    kill -INT "$waiter"
    exits 130 wait "$waiter"
    no_jobs_here
    same "rows" 3 "$(rows ,ok,)"
    exits 0 "${sticking[@]}"
    only_the_stuck_run_was_lost
}

test_a_job_killed_half_way_resumes_on_its_node() {
    start_until_stuck --sbatch --nodelist=n2
    scancel --full --signal=KILL "$job"
    exits 1 wait "$waiter"
    said "ended before it was done"
    exits 0 "${sticking[@]}"
    only_the_stuck_run_was_lost
    same "nodes" "command n2" "$(placements)"
}

test_a_job_outlives_the_command_that_waited() {
    start_until_stuck
    kill -KILL "$waiter"
    exits 137 wait "$waiter"
    exits 0 "${sticking[@]}" --detach
    same "jobs" 1 "$(jobs_here | wc -l)"
    same "rows so far" 3 "$(rows ,ok,)"
    scancel "$job"
    exits 0 "${sticking[@]}"
    only_the_stuck_run_was_lost
}

test_a_suspended_run_is_measured_again() {
    start_until_stuck
    scontrol suspend "$job"
    await grep -q 'State:.T' "/proc/$stuck_process/status"
    scontrol resume "$job"
    kill -USR1 "$stuck_process"
    exits 0 wait "$waiter"
    only_the_stuck_run_was_lost
}

test_a_job_requeued_elsewhere_goes_back_to_its_node() {
    start_until_stuck
    scontrol requeuehold "$job"
    await has_jobs_here --states=PENDING
    scontrol update JobId="$job" ExcNodeList="$node" StartTime=now
    scontrol release "$job"
    exits 0 wait "$waiter"
    grep -q "Passed on" o/slurm/*/0.log
    only_the_stuck_run_was_lost
    same "nodes" "command $node" "$(placements)"
}

test_a_like_node_takes_over_from_a_drained_one() {
    start_until_stuck
    scontrol update NodeName="$node" State=DRAIN Reason=test
    scancel "$job"
    exits 1 wait "$waiter"
    exits 0 "${sticking[@]}"
    scontrol update NodeName="$node" State=RESUME
    only_the_stuck_run_was_lost
    same "nodes" $'command n1\ncommand n2' "$(placements)"
}

test_a_shared_node_is_pointed_out() {
    start_until_stuck --sbatch --partition=forced
    await grep -q "share a node" said
    kill -TERM "$waiter"
    exits 143 wait "$waiter"
    no_jobs_here
}

# Slurm looks at time limits twice a minute, so this one runs beside the others, on n3.
slow_test_a_timed_out_job_resumes_and_unlike_nodes_stay_apart() {
    start_until_stuck --sbatch '--partition=wide --time=10'
    scontrol update JobId="$job" EndTime=now+5
    exits 1 wait "$waiter"
    said TIMEOUT
    exits 0 "${sticking[@]}" --sbatch --partition=wide
    only_the_stuck_run_was_lost

    (($(nproc) > 1)) || exit 77 # n3 is then like the others
    local command=(heist sweep null --scheduler stealing --threads max --slurm --out o)
    exits 0 "${command[@]}" --repeat 1 --sbatch --partition=wide
    exits 0 "${command[@]}" --repeat 2 --sbatch '--partition=wide --cpus-per-task=1'
    same "rows on 2 and on 1 CPU" "1 2" "$(rows ^null,stealing,2,) $(rows ^null,stealing,1,)"
}

test_an_unlike_node_starts_anew() {
    (($(nproc) > 1)) || exit 77
    start_until_stuck
    scancel "$job"
    exits 1 wait "$waiter"
    exits 0 "${sticking[@]}" --sbatch --partition=wide
    said "$node cannot take"
    same "rows on each" "3 6" "$(rows "node=$node") $(rows node=n3)"
    same "cells in the summary" 4 "$(grep -c ^command o/summary.csv)"
}

test_the_page() {
    "$HEIST_ROOT/scripts/run-doc.sh" "$HEIST_ROOT/docs/slurm.md"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Call it as a command of its own: in a condition, bash would ignore the test's failures.
run_test() {
    local began=$SECONDS code
    mkdir "$work/$1"
    set +e
    (
        set -e
        cd "$work/$1"
        "$1"
    ) >"$work/$1.out" 2>&1
    code=$?
    set -e
    if ((code == 0)); then
        say "passed in $((SECONDS - began)) s: $1"
        return
    fi
    ((code != 77)) || { say "skipped, for want of a second CPU: $1" && return; }
    say "FAILED: $1"
    touch "$work/failed"
    find "$work/$1.out" "$work/$1" \( -name '*.out' -o -name said -o -name '*.log' \) \
        -exec tail -v -n 20 {} + >&2
    squeue --states=all >&2
    (cd "$work/$1" && jobs_here | xargs -r scancel)
}

chosen=("$@")
(($#)) || mapfile -t chosen < <(compgen -A function slow_test_ && compgen -A function test_)
for name in "${chosen[@]}"; do
    if [[ $name == slow_* ]]; then
        run_test "$name" &
    else
        run_test "$name"
    fi
done
wait
[[ ! -e $work/failed ]] || die "some tests failed"
