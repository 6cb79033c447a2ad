#include "workloads/catalog.h"
#include "workloads/support/timings.h"

enum {
    WAVE = 1000
};

static int64_t empty(heist_ctx *heist, void *arg)
{
    (void)heist;
    (void)arg;
    return 1;
}

static bool run_wave(heist_trial *trial, int64_t count)
{
    heist_future *futures[WAVE];
    int64_t started = 0;
    heist_status status = HEIST_OK;
    while (started < count && status == HEIST_OK) {
        status = heist_start(trial->pool, empty, NULL, NULL, &futures[started]);
        started += status == HEIST_OK;
    }
    for (int64_t i = 0; i < started; i++) {
        int64_t result;
        heist_status joined = heist_future_wait(futures[i], &result);
        heist_future_release(futures[i]);
        if (joined == HEIST_OK)
            trial->result += result;
        else
            status = joined;
    }
    return heist_succeeded(trial, status, "starting an activity");
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    trial->result = 0;
    for (int64_t left = trial->size; left > 0; left -= WAVE)
        if (!run_wave(trial, left < WAVE ? left : WAVE))
            return;
}

const heist_workload spawn_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "spawn",
    .summary = "Start and join empty activities, 1,000 at a time",
    .size = 10000,
    .traits = HEIST_NEVER_FORKS,
    .run = run,
    .finish = timings_report_each,
    .expect = timings_expect_size,
};
