/* The serial parts of a parallel merge sort. */
#ifndef HEIST_LEAVES_SORT_H
#define HEIST_LEAVES_SORT_H

#include "workloads/leaves/leaf.h"

/* Sorts `values`, with the help of as much `scratch`, and leaves the result in either. */
LEAF_API void sort_piece(uint32_t *values, uint32_t *scratch, size_t count, bool into_scratch);

/* Two sorted runs, and the place for both together, which overlaps neither. */
typedef struct sort_runs {
    const uint32_t *a, *b;
    size_t a_count, b_count;
    uint32_t *out;
} sort_runs;

/* What is left to do once both halves of a piece are sorted, each with `!into_scratch`. The first
 * half has `count / 2` values. */
static inline sort_runs sort_halves(uint32_t *values, uint32_t *scratch, size_t count,
                                    bool into_scratch)
{
    const uint32_t *from = into_scratch ? values : scratch;
    sort_runs runs = {from, from + count / 2, count / 2, count - count / 2,
                      into_scratch ? scratch : values};
    return runs;
}

LEAF_API void sort_merge(const sort_runs *runs);

/* Puts the median of the longer run in its place, which leaves two independent merges. */
LEAF_API void sort_split(const sort_runs *runs, sort_runs *lower, sort_runs *upper);

/* The sum of (i + 1) * values[i], modulo 2^64. */
LEAF_API uint64_t sort_checksum(const uint32_t *values, size_t count);

#endif
