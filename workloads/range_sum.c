#include "workloads/catalog.h"
#include "workloads/leaves/sum.h"
#include "workloads/support/common.h"
#include "workloads/support/halving.h"

typedef struct range_sum {
    halving work;
    uint64_t upper; /* of the total, whose lower 64 bits are the trial's result */
} range_sum;

static wide add_vector(void *input, int64_t first, int64_t count)
{
    (void)input;
    return sum_range(first, count);
}

static wide add_scalar(void *input, int64_t first, int64_t count)
{
    (void)input;
    return sum_range_scalar(first, count);
}

static void setup(heist_trial *trial)
{
    range_sum *state = trial->state = heist_allocate(trial, 1, sizeof *state);
    if (state)
        state->work =
            (halving){has_vector_leaf(trial) ? add_vector : add_scalar, NULL, trial->threshold};
}

static void keep(heist_trial *trial, wide total)
{
    range_sum *state = trial->state;
    state->upper = (uint64_t)(total >> 64);
    trial->result = (int64_t)total;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    const range_sum *state = trial->state;
    keep(trial, halving_run(heist, &state->work, 1, trial->size));
}

static void plain(heist_trial *trial)
{
    const range_sum *state = trial->state;
    keep(trial, halving_plain(&state->work, 1, trial->size));
}

static void finish(heist_trial *trial)
{
    const range_sum *state = trial->state;
    heist_answer(trial, "%s", wide_format((wide)state->upper << 64 | (uint64_t)trial->result).text);
}

static void expect(heist_trial *trial)
{
    wide size = (uint64_t)trial->size;
    heist_answer(trial, "%s", wide_format(size * (size + 1) / 2).text);
}

const heist_workload range_sum_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "range-sum",
    .summary = "Add 1..size, halving down to the threshold",
    .size = 500000000,
    .max_size = SUM_MAX_NUMBER,
    .threshold = 3000,
    .params = (const heist_param[]){LEAF_PARAM, {0}},
    .setup = setup,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
