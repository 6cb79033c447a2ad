#include "stats/speedup.h"

#include <math.h>
#include <stdlib.h>

/* A scheduler's cells on the fewest threads at which it has a time, in order of threshold. */
typedef struct candidates {
    const cell_summary *first;
    size_t count;
    const cell_summary *fastest; /* NULL if there are none */
} candidates;

static const cell_key *key_of(const cell_summary *cell)
{
    return &cell->cell->key;
}

static bool is_timed(const cell_summary *cell)
{
    return cell->cell->samples->len > 0;
}

/* Of the scheduler that `cells` starts with. */
static candidates find_candidates(const cell_summary *cells, size_t count)
{
    candidates found = {0};
    for (const cell_summary *cell = cells; cell < cells + count; cell++) {
        if (key_of(cell)->scheduler != key_of(cells)->scheduler ||
            (found.first && key_of(cell)->threads != key_of(found.first)->threads))
            break;
        if (!is_timed(cell))
            continue;
        if (!found.first)
            found.first = found.fastest = cell;
        if (cell->seconds.value < found.fastest->seconds.value)
            found.fastest = cell;
        found.count = (size_t)(cell - found.first) + 1;
    }
    return found;
}

static int order_thresholds(const void *a, const void *b)
{
    int64_t first = key_of(a)->threshold;
    int64_t second = key_of(b)->threshold;
    return (first > second) - (first < second);
}

/* Without a cell at the same threshold, the fastest flatters the speedup least. */
static const cell_summary *choose(const candidates *among, const cell_summary *cell)
{
    const cell_summary *same =
        bsearch(cell, among->first, among->count, sizeof *cell, order_thresholds);
    return same && is_timed(same) ? same : among->fastest;
}

static void set_speedup(cell_summary *cell, const cell_summary *baseline)
{
    cell->baseline = baseline;
    cell->speedup = baseline == cell ? exactly_one
                                     : ratio_interval(baseline->cell->samples, cell->cell->samples,
                                                      true, ERROR_RATE);
    cell->efficiency = cell->speedup.value * key_of(baseline)->threads / key_of(cell)->threads;
}

void find_speedups(job_summary *job)
{
    candidates baselines = {0};
    bool shared = false; /* plain and serial come first, and the first that ran serves all */
    for (size_t i = 0; i < job->count; i++) {
        cell_summary *cell = &job->cells[i];
        const char *scheduler = key_of(cell)->scheduler;
        if (!shared && (i == 0 || scheduler != key_of(cell - 1)->scheduler)) {
            baselines = find_candidates(cell, job->count - i);
            shared = baselines.fastest && is_sequential(scheduler);
        }
        cell->speedup = no_interval;
        cell->efficiency = NAN;
        if (is_timed(cell) && baselines.first)
            set_speedup(cell, choose(&baselines, cell));
    }
}
