#include "workloads/leaves/topk.h"
#include "workloads/catalog.h"
#include "workloads/support/common.h"
#include "workloads/support/stream.h"

#include <alloca.h>
#include <heist/latch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_K = 10000
};

typedef struct search {
    void (*scan)(topk_heap *heap, int64_t seed, int64_t first, int64_t count);
    int64_t seed, threshold;
    bool uses_latch;
    topk_heap best;
    uint32_t values[];
} search;

/* In the caller's frame: one for each level of the tree, so memory does not grow with size. */
#define NEW_HEAP(k) ((topk_heap){alloca((k) * sizeof(uint32_t)), (k), 0})

HEIST_VOID_TASK(split, const search *, job, topk_heap *, heap, int64_t, first, int64_t, count)
{
    if (count <= job->threshold) {
        job->scan(heap, job->seed, first, count);
        return;
    }
    int64_t half = count / 2;
    topk_heap lower = NEW_HEAP(heap->k);
    HEIST_FORK(fork, split, job, &lower, first, half);
    HEIST_CALL(split, job, heap, first + half, count - half);
    HEIST_JOIN_VOID(fork);
    topk_merge(heap, &lower);
}

static void split_plain(const search *job, topk_heap *heap, int64_t first, int64_t count)
{
    if (count <= job->threshold) {
        job->scan(heap, job->seed, first, count);
        return;
    }
    int64_t half = count / 2;
    topk_heap lower = NEW_HEAP(heap->k);
    split_plain(job, &lower, first, half);
    split_plain(job, heap, first + half, count - half);
    topk_merge(heap, &lower);
}

/* One thread's part under style=latch. */
typedef struct share {
    const search *job;
    heist_latch *done;
    int64_t first, count;
    topk_heap heap;
} share;

static int64_t scan_share(heist_ctx *heist, void *arg)
{
    (void)heist;
    share *part = arg;
    /* The shares' heaps are neighbours, so each is written only once. */
    topk_heap own = NEW_HEAP(part->heap.k);
    part->job->scan(&own, part->job->seed, part->first, part->count);
    memcpy(part->heap.values, own.values, own.count * sizeof *own.values);
    part->heap.count = own.count;
    heist_latch_count_down(part->done, 1);
    return 0;
}

static void scan_shares(heist_trial *trial, heist_call *calls, share *shares, uint32_t *values,
                        heist_latch *done)
{
    search *job = trial->state;
    unsigned threads = trial->threads;
    for (unsigned i = 0; i < threads; i++) {
        int64_t first = trial->size * i / threads, end = trial->size * (i + 1) / threads;
        topk_heap heap = {values + (size_t)i * job->best.k, job->best.k, 0};
        shares[i] = (share){job, done, first, end - first, heap};
        calls[i] = (heist_call){.job = scan_share, .arg = &shares[i]};
    }
    if (heist_succeeded(trial, heist_invoke_all(trial->pool, calls, threads), "running the jobs") &&
        heist_succeeded(trial, heist_latch_wait(done), "waiting on the latch"))
        for (unsigned i = 0; i < threads; i++)
            topk_merge(&job->best, &shares[i].heap);
}

static void run_with_latch(heist_trial *trial, uint32_t k)
{
    heist_call *calls = heist_allocate(trial, trial->threads, sizeof *calls);
    share *shares = heist_allocate(trial, trial->threads, sizeof *shares);
    uint32_t *values = heist_allocate(trial, trial->threads, k * sizeof *values);
    heist_latch *done = NULL;
    if (calls && shares && values &&
        heist_succeeded(trial, heist_latch_create(&done, trial->threads), "making the latch"))
        scan_shares(trial, calls, shares, values, done);
    heist_latch_destroy(done);
    free(values);
    free(shares);
    free(calls);
}

static void setup(heist_trial *trial)
{
    uint32_t k = (uint32_t)heist_param_integer(trial, "k");
    search *job = trial->state = heist_allocate(trial, 1, sizeof *job + k * sizeof(uint32_t));
    if (job)
        *job = (search){.scan = has_vector_leaf(trial) ? topk_scan : topk_scan_scalar,
                        .seed = heist_param_integer(trial, "seed"),
                        .threshold = trial->threshold,
                        .uses_latch = heist_param_is(trial, "style", "latch"),
                        .best = {job->values, k, 0}};
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    search *job = trial->state;
    job->best.count = 0;
    if (job->uses_latch)
        run_with_latch(trial, job->best.k);
    else
        HEIST_CALL(split, job, &job->best, 0, trial->size);
    topk_sort(&job->best);
}

static void plain(heist_trial *trial)
{
    search *job = trial->state;
    job->best.count = 0;
    if (job->uses_latch)
        job->scan(&job->best, job->seed, 0, trial->size);
    else
        split_plain(job, &job->best, 0, trial->size);
    topk_sort(&job->best);
}

static void answer(heist_trial *trial, const uint32_t *values, size_t count)
{
    char *text = heist_allocate(trial, (int64_t)count, sizeof " 2147483647");
    if (!text)
        return;
    char *end = text;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s%" PRIu32, i ? " " : "", values[i]);
    heist_answer(trial, "%s", text);
    free(text);
}

static void finish(heist_trial *trial)
{
    const search *job = trial->state;
    answer(trial, job->best.values, job->best.count);
}

/* One pass from the stream's start into a sorted list: no heap, no leap and no vector code. */
static void expect(heist_trial *trial)
{
    size_t k = (size_t)heist_param_integer(trial, "k"), count = 0;
    uint32_t *sorted = heist_allocate(trial, (int64_t)k, sizeof *sorted);
    if (!sorted)
        return;
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t left = trial->size; left; left--) {
        uint32_t value = stream_next(&values);
        if (count == k && value >= sorted[k - 1])
            continue;
        size_t place = count < k ? count++ : k - 1;
        for (; place && sorted[place - 1] > value; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = value;
    }
    answer(trial, sorted, count);
    free(sorted);
}

static const heist_param params[] = {
    {"k", HEIST_PARAM_INTEGER, "10", "how many values to find", 1, MAX_K, NULL},
    {"style", HEIST_PARAM_CHOICE, "split", "fork down to the threshold, or run a job per thread", 0,
     0, "split latch"},
    LEAF_PARAM,
    STREAM_SEED_PARAM,
    {0},
};

const heist_workload topk_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "topk",
    .summary = "The k smallest of size random values: a heap for each piece, then a merge",
    .size = 200000000,
    .max_size = 1000000000000,
    .threshold = 1000000,
    .params = params,
    .setup = setup,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
