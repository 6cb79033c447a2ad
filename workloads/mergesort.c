#include "workloads/catalog.h"
#include "workloads/leaves/sort.h"
#include "workloads/support/common.h"
#include "workloads/support/stream.h"

#include <inttypes.h>
#include <string.h>

HEIST_VOID_TASK(merge, const sort_runs *, runs, size_t, threshold)
{
    if (runs->a_count + runs->b_count <= threshold) {
        sort_merge(runs);
        return;
    }
    sort_runs lower, upper;
    sort_split(runs, &lower, &upper);
    HEIST_FORK(fork, merge, &lower, threshold);
    HEIST_CALL(merge, &upper, threshold);
    HEIST_JOIN_VOID(fork);
}

HEIST_VOID_TASK(sort, uint32_t *, values, uint32_t *, scratch, size_t, count, bool, into_scratch,
                size_t, threshold)
{
    if (count <= threshold) {
        sort_piece(values, scratch, count, into_scratch);
        return;
    }
    size_t half = count / 2;
    HEIST_FORK(fork, sort, values, scratch, half, !into_scratch, threshold);
    HEIST_CALL(sort, values + half, scratch + half, count - half, !into_scratch, threshold);
    HEIST_JOIN_VOID(fork);
    sort_runs runs = sort_halves(values, scratch, count, into_scratch);
    HEIST_CALL(merge, &runs, threshold);
}

static void merge_plain(const sort_runs *runs, size_t threshold)
{
    if (runs->a_count + runs->b_count <= threshold) {
        sort_merge(runs);
        return;
    }
    sort_runs lower, upper;
    sort_split(runs, &lower, &upper);
    merge_plain(&lower, threshold);
    merge_plain(&upper, threshold);
}

static void sort_plain(uint32_t *values, uint32_t *scratch, size_t count, bool into_scratch,
                       size_t threshold)
{
    if (count <= threshold) {
        sort_piece(values, scratch, count, into_scratch);
        return;
    }
    size_t half = count / 2;
    sort_plain(values, scratch, half, !into_scratch, threshold);
    sort_plain(values + half, scratch + half, count - half, !into_scratch, threshold);
    sort_runs runs = sort_halves(values, scratch, count, into_scratch);
    merge_plain(&runs, threshold);
}

/* The values, and after them as much scratch. */
static void setup(heist_trial *trial)
{
    trial->state = heist_allocate(trial, 2 * trial->size, sizeof(uint32_t));
}

static void reset(heist_trial *trial)
{
    uint32_t *values = trial->state;
    stream input = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t i = 0; i < trial->size; i++)
        values[i] = stream_next(&input);
    /* Sorted runs left from the last time would hide a task that did not run. */
    memset(values + trial->size, 0xFF, (size_t)trial->size * sizeof *values);
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    uint32_t *values = trial->state;
    HEIST_CALL(sort, values, values + trial->size, (size_t)trial->size, false,
               (size_t)trial->threshold);
}

static void plain(heist_trial *trial)
{
    uint32_t *values = trial->state;
    sort_plain(values, values + trial->size, (size_t)trial->size, false, (size_t)trial->threshold);
}

static void finish(heist_trial *trial)
{
    heist_answer(trial, "%" PRIu64, sort_checksum(trial->state, (size_t)trial->size));
}

static void distribute(const uint32_t *from, uint32_t *to, int64_t count, int shift)
{
    int64_t starts[257] = {0};
    for (int64_t i = 0; i < count; i++)
        starts[(from[i] >> shift & 0xFF) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
    for (int64_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & 0xFF]++] = from[i];
}

/* A radix sort, which compares nothing. */
static void expect(heist_trial *trial)
{
    setup(trial);
    uint32_t *values = trial->state;
    if (!values)
        return;
    reset(trial);
    for (int shift = 0; shift < 32; shift += 16) {
        distribute(values, values + trial->size, trial->size, shift);
        distribute(values + trial->size, values, trial->size, shift + 8);
    }
    finish(trial);
    free_state(trial);
}

const heist_workload mergesort_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "mergesort",
    .summary = "Sort size random values; the merge is parallel too",
    .size = 1000000,
    .max_size = 2000000000,
    .threshold = 4096,
    .params = (const heist_param[]){STREAM_SEED_PARAM, {0}},
    .setup = setup,
    .reset = reset,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
