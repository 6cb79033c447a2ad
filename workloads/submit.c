#include "workloads/catalog.h"
#include "workloads/support/timings.h"

#include <stdlib.h>

static int64_t empty(heist_ctx *heist, void *arg)
{
    (void)heist;
    (void)arg;
    return 1;
}

static void setup(heist_trial *trial)
{
    trial->state = calloc(TIMINGS_MAX_SAMPLES, sizeof(heist_time));
    if (!trial->state)
        heist_fail(trial, "no memory for the timings");
}

static heist_status round_trip(heist_pool *pool, int64_t *result)
{
    heist_future *future;
    heist_status status = heist_submit(pool, empty, NULL, &future);
    if (status != HEIST_OK)
        return status;
    status = heist_future_wait(future, result);
    heist_future_release(future);
    return status;
}

static void drive(heist_trial *trial)
{
    heist_time *latency = trial->state;
    heist_time gap = heist_param_duration(trial, "gap");
    unsigned shift = timings_sample_shift(trial->size);
    trial->result = 0;
    for (uint64_t trip = 1; trip <= (uint64_t)trial->size; trip++) {
        if (gap)
            heist_sleep(gap);
        bool sampled = timings_is_sampled(trip, shift);
        heist_time began = sampled ? heist_now() : 0;
        int64_t result = 0;
        if (!heist_succeeded(trial, round_trip(trial->pool, &result), "submitting a job"))
            return;
        if (sampled)
            *latency++ = heist_now() - began;
        trial->result += result;
    }
}

static void finish(heist_trial *trial)
{
    timings_report(trial, "latency", trial->state,
                   (size_t)trial->size >> timings_sample_shift(trial->size));
}

static void teardown(heist_trial *trial)
{
    free(trial->state);
}

static const heist_param params[] = {
    {"gap", HEIST_PARAM_DURATION, "0", "the pause before each job", 0, 86400, NULL},
    {0},
};

const heist_workload submit_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "submit",
    .summary = "Round trips of an empty job from a thread outside the pool",
    .size = 10000,
    .params = params,
    .traits = HEIST_NEVER_FORKS,
    .setup = setup,
    .drive = drive,
    .finish = finish,
    .expect = timings_expect_size,
    .teardown = teardown,
};
