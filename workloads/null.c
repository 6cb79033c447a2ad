#include "workloads/catalog.h"

static void nothing(heist_trial *trial)
{
    trial->result = 0;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    nothing(trial);
}

const heist_workload null_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "null",
    .summary = "Nothing: what the harness itself costs",
    .run = run,
    .plain = nothing,
    .expect = nothing,
};
