#include "workloads/catalog.h"
#include "workloads/support/flow.h"

static void setup(heist_trial *trial)
{
    flow_setup(trial, &flow_blocking_queue, 1, heist_param_integer(trial, "consumers"));
}

static const heist_param params[] = {FLOW_PARAMS, FLOW_CONSUMERS_PARAM("4"), {0}};

const heist_workload queue_fast_workload = {
    FLOW_HOOKS,
    .name = "queue-fast",
    .summary = "One producer and several consumers on a bounded queue",
    .size = 1000000,
    .params = params,
    .traits = HEIST_NEVER_FORKS,
    .validate = flow_validate_consumers,
    .setup = setup,
};
