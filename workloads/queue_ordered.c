#include "workloads/catalog.h"
#include "workloads/support/flow.h"

static void setup(heist_trial *trial)
{
    flow_setup(trial, &flow_blocking_queue, heist_param_integer(trial, "producers"), 1);
}

static const heist_param params[] = {
    FLOW_PARAMS,
    {"producers", HEIST_PARAM_INTEGER, "4", "activities that put", 1, 100000, NULL},
    {0},
};

const heist_workload queue_ordered_workload = {
    FLOW_HOOKS,
    .name = "queue-ordered",
    .summary = "Several producers, whose order is kept, and one consumer",
    .size = 1000000,
    .params = params,
    .traits = HEIST_NEVER_FORKS,
    .setup = setup,
};
