#include "workloads/catalog.h"
#include "workloads/leaves/sum.h"
#include "workloads/support/common.h"
#include "workloads/support/halving.h"

static wide add_vector(void *input, int64_t first, int64_t count)
{
    return sum_array((const uint32_t *)input + first, count);
}

static wide add_scalar(void *input, int64_t first, int64_t count)
{
    return sum_array_scalar((const uint32_t *)input + first, count);
}

static halving work_of(heist_trial *trial)
{
    return (halving){has_vector_leaf(trial) ? add_vector : add_scalar, trial->state,
                     trial->threshold};
}

static void setup(heist_trial *trial)
{
    uint32_t *values = trial->state = heist_allocate(trial, trial->size, sizeof *values);
    for (int64_t i = 0; values && i < trial->size; i++)
        values[i] = (uint32_t)(i + 1);
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    halving work = work_of(trial);
    trial->result = (int64_t)halving_run(heist, &work, 0, trial->size);
}

static void plain(heist_trial *trial)
{
    halving work = work_of(trial);
    trial->result = (int64_t)halving_plain(&work, 0, trial->size);
}

static void expect(heist_trial *trial)
{
    uint64_t size = (uint64_t)trial->size;
    trial->result = (int64_t)(size * (size + 1) / 2);
}

const heist_workload array_sum_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "array-sum",
    .summary = "Add an array that holds 1..size, 4 bytes each",
    .size = 50000000,
    .max_size = 4000000000,
    .threshold = 50000,
    .params = (const heist_param[]){LEAF_PARAM, {0}},
    .setup = setup,
    .run = run,
    .plain = plain,
    .expect = expect,
    .teardown = free_state,
};
