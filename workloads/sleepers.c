#include "workloads/catalog.h"
#include "workloads/support/crew.h"
#include "workloads/support/timings.h"

#include <stdlib.h>

typedef struct sleepers {
    heist_time sleep;
    heist_time lateness[];
} sleepers;

static void setup(heist_trial *trial)
{
    sleepers *state = calloc(1, sizeof *state + (size_t)trial->size * sizeof(heist_time));
    trial->state = state;
    if (state)
        state->sleep = heist_param_duration(trial, "sleep");
    else
        heist_fail(trial, "no memory for the timings");
}

static int64_t sleep_once(heist_trial *trial, size_t index)
{
    sleepers *state = trial->state;
    heist_time due = heist_after(state->sleep);
    heist_succeeded(trial, heist_sleep_until(due), "sleeping");
    heist_time lateness = heist_now() - due;
    if (lateness < 0)
        heist_wrong(trial, "job %zu woke early", index);
    state->lateness[index] = lateness;
    return (int64_t)index;
}

static void drive(heist_trial *trial)
{
    crew_plan plan = {.kind = CREW_SUBMITTED, .count = (size_t)trial->size, .work = sleep_once};
    trial->result = crew_run(trial, plan);
}

static void finish(heist_trial *trial)
{
    sleepers *state = trial->state;
    timings_report(trial, "lateness", state->lateness, (size_t)trial->size);
}

static void expect(heist_trial *trial)
{
    trial->result = trial->size * (trial->size - 1) / 2;
}

static void teardown(heist_trial *trial)
{
    free(trial->state);
}

static const heist_param params[] = {
    {"sleep", HEIST_PARAM_DURATION, "10ms", "how long each job sleeps", 0, 86400, NULL},
    {0},
};

const heist_workload sleepers_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "sleepers",
    .summary = "Submitted jobs that each sleep: a pool against fibers",
    .size = 100,
    .max_size = 100000000,
    .params = params,
    .traits = HEIST_ONLY_WAITS | HEIST_NEVER_FORKS,
    .setup = setup,
    .drive = drive,
    .finish = finish,
    .expect = expect,
    .teardown = teardown,
};
