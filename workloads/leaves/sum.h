/* Sums in which every number is really added. Each has vector code where the processor has AVX2,
 * and a `_scalar` form: the simple loop, which also serves other processors. */
#ifndef HEIST_LEAVES_SUM_H
#define HEIST_LEAVES_SUM_H

#include "workloads/leaves/wide.h"

#define SUM_MAX_NUMBER INT64_C(100000000000000)

/* Of `count` consecutive numbers from `first`, none above SUM_MAX_NUMBER. */
LEAF_API wide sum_range(int64_t first, int64_t count);
LEAF_API wide sum_range_narrow(int64_t first, int64_t count); /* without AVX-512 */
LEAF_API wide sum_range_scalar(int64_t first, int64_t count);

/* The simple loop, inline, for a range whose sum fits in 64 bits. */
static inline uint64_t sum_short_range(uint64_t first, uint64_t count)
{
    uint64_t total = 0;
    for (uint64_t number = first; number != first + count; number++) {
        total += number;
        LEAF_OPAQUE(total);
    }
    return total;
}

/* Of at most 2^32 values. */
LEAF_API uint64_t sum_array(const uint32_t *values, int64_t count);
LEAF_API uint64_t sum_array_scalar(const uint32_t *values, int64_t count);

#endif
