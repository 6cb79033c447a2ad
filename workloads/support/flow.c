#include "workloads/support/flow.h"

#include "workloads/support/burn.h"
#include "workloads/support/crew.h"
#include "workloads/support/timings.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RECEIPT_BITS 16e9

enum {
    WORD_BITS = 64,
    APART = 16, /* words, so that no two writers share a cache line */
};

/* What producers and consumers read for each item. They work on copies of their own. */
typedef struct flow_plan {
    const flow_queue_kind *kind;
    void *queue;
    uintptr_t size;
    uintptr_t block; /* each producer puts this many consecutive items */
    unsigned sample_shift;
    heist_time gap;
    uint64_t work_steps;
} flow_plan;

typedef struct flow {
    flow_plan plan;
    size_t producers, consumers, capacity;
    /* A row for each consumer: a bit for each item that it took, then its last item from each
     * producer. No consumer writes another's, so the check adds no contention. */
    uint64_t *receipts;
    size_t bit_words, row_words;
    _Atomic(size_t) producing, backlog_max;
    _Atomic(uint64_t) received;
    heist_time sent[TIMINGS_MAX_SAMPLES], arrived[TIMINGS_MAX_SAMPLES];
} flow;

void flow_validate_consumers(heist_trial *trial)
{
    if ((double)heist_param_integer(trial, "consumers") * (double)trial->size > MAX_RECEIPT_BITS)
        heist_fail(trial,
                   "consumers times size must be at most %g: each consumer keeps a bit for "
                   "each item",
                   MAX_RECEIPT_BITS);
}

void flow_setup(heist_trial *trial, const flow_queue_kind *kind, int64_t producers,
                int64_t consumers)
{
    flow *run = calloc(1, sizeof *run);
    trial->state = run;
    if (!run) {
        heist_fail(trial, "no memory");
        return;
    }
    run->plan = (flow_plan){.kind = kind,
                            .size = (uintptr_t)trial->size,
                            .block = (uintptr_t)((trial->size + producers - 1) / producers),
                            .sample_shift = timings_sample_shift(trial->size),
                            .gap = heist_param_duration(trial, "gap"),
                            .work_steps = burn_steps_for(heist_param_duration(trial, "work"))};
    run->producers = (size_t)producers;
    run->consumers = (size_t)consumers;
    run->capacity = (size_t)heist_param_integer(trial, "capacity");
    run->bit_words = run->plan.size / WORD_BITS + 1;
    run->row_words = run->bit_words + run->producers + APART;
    run->receipts = calloc(run->consumers * run->row_words, sizeof *run->receipts);
    if (!run->receipts)
        heist_fail(trial, "no memory to record the items received");
}

static void drop_queue(flow *run)
{
    if (run->plan.queue)
        run->plan.kind->destroy(run->plan.queue);
    run->plan.queue = NULL;
}

void flow_reset(heist_trial *trial)
{
    flow *run = trial->state;
    drop_queue(run);
    heist_succeeded(trial, run->plan.kind->create(trial, run->capacity, &run->plan.queue),
                    "making the queue");
    memset(run->receipts, 0, run->consumers * run->row_words * sizeof *run->receipts);
    atomic_store(&run->producing, run->producers);
    atomic_store(&run->backlog_max, 0);
    atomic_store(&run->received, 0);
}

static void close_queue(heist_trial *trial)
{
    const flow *run = trial->state;
    run->plan.kind->close(run->plan.queue);
}

static heist_status put_sample(flow *run, uintptr_t item)
{
    const flow_plan *plan = &run->plan;
    run->sent[(item >> plan->sample_shift) - 1] = heist_now();
    heist_status status = plan->kind->put(plan->queue, item);
    size_t backlog = plan->kind->length(plan->queue);
    size_t most = atomic_load(&run->backlog_max);
    while (backlog > most && !atomic_compare_exchange_weak(&run->backlog_max, &most, backlog))
        ;
    return status;
}

static void produce(heist_trial *trial, size_t producer)
{
    flow *run = trial->state;
    const flow_plan plan = run->plan;
    uintptr_t before = producer * plan.block;
    uintptr_t last = before + plan.block < plan.size ? before + plan.block : plan.size;
    heist_status status = HEIST_OK;
    for (uintptr_t item = before + 1; item <= last && status == HEIST_OK; item++) {
        status = timings_is_sampled(item, plan.sample_shift) ? put_sample(run, item)
                                                             : plan.kind->put(plan.queue, item);
        if (plan.gap && item < last)
            heist_sleep(plan.gap);
    }
    heist_succeeded(trial, status, "putting an item");
    if (atomic_fetch_sub(&run->producing, 1) == 1)
        close_queue(trial);
}

static void check_order(heist_trial *trial, uint64_t *previous, uintptr_t item)
{
    if (item <= *previous)
        heist_wrong(trial, "item %" PRIuPTR " came after item %" PRIu64, item, *previous);
    *previous = item;
}

static int64_t consume(heist_trial *trial, size_t consumer)
{
    flow *run = trial->state;
    const flow_plan plan = run->plan;
    uint64_t *bits = run->receipts + consumer * run->row_words, *latest = bits + run->bit_words;
    uint64_t count = 0, sum = 0;
    heist_status status;
    for (void *taken = NULL; (status = plan.kind->take(plan.queue, &taken)) == HEIST_OK; count++) {
        uintptr_t item = (uintptr_t)taken;
        if (item == 0 || item > plan.size) {
            heist_wrong(trial, "item %" PRIuPTR " was never put", item);
            break;
        }
        if (timings_is_sampled(item, plan.sample_shift))
            run->arrived[(item >> plan.sample_shift) - 1] = heist_now();
        sum += item;
        bits[item / WORD_BITS] |= UINT64_C(1) << item % WORD_BITS;
        if (plan.kind->keeps_order)
            check_order(trial, &latest[(uint32_t)(item - 1) / (uint32_t)plan.block], item);
        if (plan.work_steps)
            burn(plan.work_steps);
    }
    if (status != HEIST_CLOSED) {
        heist_succeeded(trial, status, "taking an item");
        close_queue(trial);
    }
    atomic_fetch_add(&run->received, count);
    return (int64_t)sum;
}

static int64_t take_part(heist_trial *trial, size_t index)
{
    const flow *run = trial->state;
    if (index >= run->producers)
        return consume(trial, index - run->producers);
    produce(trial, index);
    return 0;
}

void flow_drive(heist_trial *trial)
{
    const flow *run = trial->state;
    crew_plan plan = {.kind = CREW_TOGETHER,
                      .count = run->producers + run->consumers,
                      .work = take_part,
                      .abandon = close_queue};
    trial->result = crew_run(trial, plan);
}

/* If `size` items came and they were `size` different ones, each came exactly once. */
static bool check_exactly_once(heist_trial *trial, flow *run)
{
    uint64_t different = 0, received = atomic_load(&run->received);
    for (size_t word = 0; word < run->bit_words; word++) {
        uint64_t bits = 0;
        for (size_t consumer = 0; consumer < run->consumers; consumer++)
            bits |= run->receipts[consumer * run->row_words + word];
        different += (uint64_t)__builtin_popcountll(bits);
    }
    if (different == run->plan.size && received == different)
        return true;
    heist_wrong(trial, "items lost: %" PRIu64 "; items repeated: %" PRIu64,
                run->plan.size - different, received - different);
    return false;
}

void flow_finish(heist_trial *trial)
{
    flow *run = trial->state;
    if (!check_exactly_once(trial, run))
        return;
    size_t backlog = atomic_load(&run->backlog_max);
    if (backlog > run->capacity)
        heist_wrong(trial, "a queue of capacity %zu held %zu items", run->capacity, backlog);
    heist_metric(trial, "items_per_second", (double)trial->size / heist_trial_seconds(trial));
    heist_metric(trial, "backlog_max", (double)backlog);
    size_t samples = run->plan.size >> run->plan.sample_shift;
    heist_time latency[TIMINGS_MAX_SAMPLES];
    for (size_t i = 0; i < samples; i++)
        latency[i] = run->arrived[i] - run->sent[i];
    timings_report(trial, "latency", latency, samples);
    if (run->plan.kind->finish)
        run->plan.kind->finish(run->plan.queue);
}

void flow_expect(heist_trial *trial)
{
    uint64_t size = (uint64_t)trial->size;
    trial->result = (int64_t)(size * (size + 1) / 2);
}

void flow_teardown(heist_trial *trial)
{
    flow *run = trial->state;
    if (!run)
        return;
    drop_queue(run);
    free(run->receipts);
    free(run);
}
