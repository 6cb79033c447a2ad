#include "workloads/catalog.h"
#include "workloads/support/flow.h"

static void setup(heist_trial *trial)
{
    flow_setup(trial, &flow_blocking_queue, 1, 1);
}

static const heist_param params[] = {FLOW_PARAMS, {0}};

const heist_workload queue_basic_workload = {
    FLOW_HOOKS,
    .name = "queue-basic",
    .summary = "One producer and one consumer on a bounded queue",
    .size = 1000000,
    .params = params,
    .traits = HEIST_NEVER_FORKS,
    .setup = setup,
};
