#include "workloads/catalog.h"
#include "workloads/support/crew.h"
#include "workloads/support/timings.h"

enum {
    ACTIVITIES_PER_WORKER = 100
};

static size_t activities(const heist_trial *trial)
{
    return (size_t)ACTIVITIES_PER_WORKER * heist_pool_workers(trial->pool);
}

static int64_t yield_share(heist_trial *trial, size_t index)
{
    size_t total = (size_t)trial->size, count = activities(trial);
    size_t share = total / count + (index < total % count);
    size_t done = 0;
    for (; done < share; done++)
        heist_yield();
    return (int64_t)done;
}

static void drive(heist_trial *trial)
{
    crew_plan plan = {.kind = CREW_TOGETHER, .count = activities(trial), .work = yield_share};
    trial->result = crew_run(trial, plan);
}

const heist_workload yield_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "yield",
    .summary = "100 activities per worker that yield to each other",
    .size = 200000,
    .traits = HEIST_NEVER_FORKS,
    .drive = drive,
    .finish = timings_report_each,
    .expect = timings_expect_size,
};
