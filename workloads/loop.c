#include "workloads/leaves/loop.h"
#include "workloads/catalog.h"
#include "workloads/support/common.h"
#include "workloads/support/halving.h"
#include "workloads/support/tally.h"

#include <inttypes.h>

typedef struct loop {
    loop_items items;
    bool is_flat;
    int64_t serial; /* items before the first fork */
    halving work;
    tally flat_total;
} loop;

static wide compute(void *input, int64_t first, int64_t count)
{
    const loop *job = input;
    return loop_compute(&job->items, first, count);
}

static int64_t piece_from(const loop *job, int64_t first)
{
    int64_t left = (int64_t)job->items.size - first;
    return left < job->work.threshold ? left : job->work.threshold;
}

HEIST_VOID_TASK(piece, loop *, job, int64_t, first)
{
    tally_add(heist, &job->flat_total, (uint64_t)compute(job, first, piece_from(job, first)));
}

/* A group keeps no handles, so only the pieces that are waiting take memory. */
static uint64_t run_flat(heist_ctx *heist, heist_trial *trial, loop *job)
{
    heist_group group;
    heist_group_init(heist, &group);
    for (int64_t first = job->serial; first < trial->size; first += piece_from(job, first))
        HEIST_GROUP_FORK(&group, piece, job, first);
    heist_succeeded(trial, heist_group_wait(heist, &group), "waiting for the pieces");
    return tally_take(heist, &job->flat_total);
}

static void setup(heist_trial *trial)
{
    loop *job = trial->state = heist_allocate(trial, 1, sizeof *job);
    if (!job)
        return;
    job->items.cost = (uint64_t)heist_param_integer(trial, "cost");
    job->items.size = (uint64_t)trial->size;
    job->items.is_ramp = heist_param_is(trial, "skew", "ramp");
    job->is_flat = heist_param_is(trial, "shape", "flat");
    job->serial = (int64_t)((double)trial->size * heist_param_real(trial, "serial") / 100);
    job->work = (halving){compute, job, trial->threshold};
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    loop *job = trial->state;
    wide total = compute(job, 0, job->serial);
    if (job->is_flat)
        total += run_flat(heist, trial, job);
    else
        total += halving_run(heist, &job->work, job->serial, trial->size - job->serial);
    trial->result = (int64_t)total;
}

static void plain(heist_trial *trial)
{
    loop *job = trial->state;
    wide total = compute(job, 0, job->serial);
    if (job->is_flat)
        for (int64_t first = job->serial; first < trial->size; first += piece_from(job, first))
            total += compute(job, first, piece_from(job, first));
    else
        total += halving_plain(&job->work, job->serial, trial->size - job->serial);
    trial->result = (int64_t)total;
}

static void finish(heist_trial *trial)
{
    heist_answer(trial, "%" PRIu64, (uint64_t)trial->result);
}

/* One loop over all items, whose ramp grows by adding and carrying. */
static void expect(heist_trial *trial)
{
    int64_t cost = heist_param_integer(trial, "cost");
    int64_t rise = heist_param_is(trial, "skew", "ramp") ? 2 * cost : 0;
    int64_t steps = rise ? 0 : cost, carry = 0;
    uint64_t total = 0;
    for (int64_t item = 1; item <= trial->size; item++) {
        uint64_t x = (uint64_t)item;
        for (int64_t step = 0; step < steps; step++)
            x = LOOP_MIXER * (x ^ x >> 31);
        total += x;
        for (carry += rise; carry >= trial->size; carry -= trial->size)
            steps++;
    }
    heist_answer(trial, "%" PRIu64, total);
}

static const heist_param params[] = {
    {"cost", HEIST_PARAM_INTEGER, "1000", "steps of arithmetic for each item", 0, 1e9, NULL},
    {"skew", HEIST_PARAM_CHOICE, "none", "equal items, or a ramp from 0 to twice the cost", 0, 0,
     "none ramp"},
    {"shape", HEIST_PARAM_CHOICE, "halved", "split in two, or fork each piece from one loop", 0, 0,
     "halved flat"},
    {"serial", HEIST_PARAM_REAL, "0", "percentage of the items run before the first fork", 0, 100,
     NULL},
    {0},
};

const heist_workload loop_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "loop",
    .summary = "A loop over size items of a chosen cost, balance and shape",
    .size = 20000,
    .max_size = 4000000000,
    .threshold = 10,
    .params = params,
    .setup = setup,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
