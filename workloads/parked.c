#include "workloads/catalog.h"
#include "workloads/support/crew.h"
#include "workloads/support/timings.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct footprint {
    double held;    /* resident memory and page tables, in bytes */
    double address; /* address space */
} footprint;

typedef struct parked {
    heist_time sleep;
    heist_latch *all_here;
    footprint before, peak;
    _Atomic(int64_t) arrived;
} parked;

static double bytes_in(const char *line, const char *field)
{
    size_t length = strlen(field);
    return strncmp(line, field, length) == 0 ? (double)strtoll(line + length, NULL, 10) * 1024 : 0;
}

/* Out of line, so that its buffer is not part of every activity's frame. */
static __attribute__((noinline)) void measure(heist_trial *trial, footprint *now)
{
    *now = (footprint){0};
    FILE *status = fopen("/proc/self/status", "re");
    if (!status) {
        heist_fail(trial, "cannot read /proc/self/status, which says how much memory is in use");
        return;
    }
    for (char line[256]; fgets(line, sizeof line, status);) {
        now->held += bytes_in(line, "VmRSS:") + bytes_in(line, "VmPTE:");
        now->address += bytes_in(line, "VmSize:");
    }
    fclose(status);
}

static void setup(heist_trial *trial)
{
    parked *state = calloc(1, sizeof *state);
    trial->state = state;
    if (state)
        state->sleep = heist_param_duration(trial, "sleep");
    else
        heist_fail(trial, "no memory");
}

static void reset(heist_trial *trial)
{
    parked *state = trial->state;
    /* Only once: stacks that the pool keeps from a warm-up must count too. */
    if (!state->all_here)
        measure(trial, &state->before);
    heist_latch_destroy(state->all_here);
    heist_succeeded(trial, heist_latch_create(&state->all_here, 1), "making the latch");
    atomic_store(&state->arrived, 0);
}

static void open_latch(heist_trial *trial)
{
    const parked *state = trial->state;
    heist_latch_count_down(state->all_here, 1);
}

static int64_t sleep_and_wait(heist_trial *trial, size_t index)
{
    (void)index;
    parked *state = trial->state;
    heist_status slept = heist_sleep(state->sleep);
    if (atomic_fetch_add(&state->arrived, 1) + 1 == trial->size) {
        measure(trial, &state->peak);
        open_latch(trial);
    }
    return heist_latch_wait(state->all_here) == HEIST_OK && slept == HEIST_OK &&
           atomic_load(&state->arrived) == trial->size;
}

static void drive(heist_trial *trial)
{
    crew_plan plan = {.kind = CREW_STARTED,
                      .count = (size_t)trial->size,
                      .compact = heist_param_is(trial, "stack", "compact"),
                      .work = sleep_and_wait,
                      .abandon = open_latch};
    trial->result = crew_run(trial, plan);
}

static void finish(heist_trial *trial)
{
    const parked *state = trial->state;
    double size = (double)trial->size;
    double beyond = heist_trial_seconds(trial) - (double)state->sleep / (double)HEIST_SECOND;
    if (beyond < 0)
        heist_wrong(trial, "the run was shorter than the sleep");
    heist_metric(trial, "beyond_sleep_seconds", beyond);
    heist_metric(trial, "bytes_each", (state->peak.held - state->before.held) / size);
    heist_metric(trial, "address_bytes_each", (state->peak.address - state->before.address) / size);
}

static void teardown(heist_trial *trial)
{
    parked *state = trial->state;
    if (state)
        heist_latch_destroy(state->all_here);
    free(state);
}

static const heist_param params[] = {
    {"sleep", HEIST_PARAM_DURATION, "1s", "how long each activity sleeps", 0, 86400, NULL},
    {"stack", HEIST_PARAM_CHOICE, "own", "a fiber's kind of stack", 0, 0, "own compact"},
    {0},
};

const heist_workload parked_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "parked",
    .summary = "Activities that sleep, then wait on one latch: threads against fibers",
    .size = 1000,
    .max_size = 100000000,
    .params = params,
    .traits = HEIST_ONLY_WAITS | HEIST_NEVER_FORKS,
    .setup = setup,
    .reset = reset,
    .drive = drive,
    .finish = finish,
    .expect = timings_expect_size,
    .teardown = teardown,
};
