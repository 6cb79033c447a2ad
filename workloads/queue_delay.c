#include "workloads/catalog.h"
#include "workloads/support/flow.h"
#include "workloads/support/stream.h"
#include "workloads/support/timings.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOMENTS = 1000 /* few enough that due times tie */
};

typedef struct receipt {
    heist_time offset;   /* of its due time from the first put */
    uint32_t queued;     /* items 1..queued had been put before the take that gave this one */
    uint32_t last_later; /* the last item before it, to the same consumer, that sorts after it */
} receipt;

typedef struct delayed {
    heist_trial *trial;
    heist_delay_queue *queue;
    heist_time origin; /* written before the first put */
    _Atomic(uint32_t) puts;
    unsigned sample_shift;
    heist_time lateness[TIMINGS_MAX_SAMPLES];
    receipt receipts[]; /* by item */
} delayed;

static heist_status create(heist_trial *trial, size_t capacity, void **queue)
{
    delayed *run = calloc(1, sizeof *run + ((size_t)trial->size + 1) * sizeof(receipt));
    if (!run)
        return HEIST_NO_MEMORY;
    *queue = run;
    run->trial = trial;
    run->sample_shift = timings_sample_shift(trial->size);
    heist_time spread = heist_param_duration(trial, "spread");
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t item = 1; item <= trial->size; item++)
        run->receipts[item].offset = spread * (stream_next(&values) % MOMENTS) / MOMENTS;
    return heist_delay_queue_create(&run->queue, capacity);
}

static void destroy(void *queue)
{
    delayed *run = queue;
    heist_delay_queue_destroy(run->queue);
    free(run);
}

static heist_status put(void *queue, uintptr_t item)
{
    delayed *run = queue;
    if (item == 1)
        run->origin = heist_now();
    heist_time due = run->origin + run->receipts[item].offset;
    heist_status status = heist_delay_queue_put(run->queue, (void *)item, due, NULL);
    atomic_store_explicit(&run->puts, (uint32_t)item, memory_order_release);
    return status;
}

static bool sorts_before(const delayed *run, uintptr_t left, uintptr_t right)
{
    heist_time a = run->receipts[left].offset, b = run->receipts[right].offset;
    return a < b || (a == b && left < right);
}

/* An item may follow one that sorts after it only if it was put too late to overtake. It is
 * enough to look at the last such item, and the chain finds that in constant time on average. */
static void check_due_order(delayed *run, uintptr_t previous, uintptr_t item)
{
    while (previous && sorts_before(run, previous, item))
        previous = run->receipts[previous].last_later;
    if (previous && item <= run->receipts[previous].queued)
        heist_wrong(run->trial, "item %" PRIuPTR " was taken while item %" PRIuPTR " came first",
                    previous, item);
    run->receipts[item].last_later = (uint32_t)previous;
}

static heist_status take(void *queue, void **taken)
{
    delayed *run = queue;
    uintptr_t previous = (uintptr_t)*taken;
    uint32_t queued = atomic_load_explicit(&run->puts, memory_order_acquire);
    heist_status status = heist_delay_queue_take(run->queue, taken);
    uintptr_t item = (uintptr_t)*taken;
    if (status != HEIST_OK || item == 0 || item > (uintptr_t)run->trial->size)
        return status;
    heist_time lateness = heist_now() - run->origin - run->receipts[item].offset;
    if (lateness < 0)
        heist_wrong(run->trial, "item %" PRIuPTR " was taken %" PRId64 " ns early", item,
                    -lateness);
    if (timings_is_sampled(item, run->sample_shift))
        run->lateness[(item >> run->sample_shift) - 1] = lateness;
    run->receipts[item].queued = queued;
    check_due_order(run, previous, item);
    return HEIST_OK;
}

static void close_queue(void *queue)
{
    heist_delay_queue_close(((delayed *)queue)->queue);
}

static size_t length(void *queue)
{
    return heist_delay_queue_length(((delayed *)queue)->queue);
}

static void finish(void *queue)
{
    delayed *run = queue;
    timings_report(run->trial, "lateness", run->lateness,
                   (size_t)run->trial->size >> run->sample_shift);
}

static void setup(heist_trial *trial)
{
    static const flow_queue_kind kind = {create,      destroy, put,    take,
                                         close_queue, length,  finish, .keeps_order = false};
    flow_setup(trial, &kind, 1, heist_param_integer(trial, "consumers"));
}

static const heist_param params[] = {
    FLOW_PARAMS,
    FLOW_CONSUMERS_PARAM("1"),
    {"spread", HEIST_PARAM_DURATION, "100ms", "all items are due within this time", 0, 86400, NULL},
    STREAM_SEED_PARAM,
    {0},
};

const heist_workload queue_delay_workload = {
    FLOW_HOOKS,
    .name = "queue-delay",
    .summary = "Items put out of order, and taken when they are due",
    .size = 1000,
    .params = params,
    .traits = HEIST_ONLY_WAITS | HEIST_NEVER_FORKS,
    .validate = flow_validate_consumers,
    .setup = setup,
};
