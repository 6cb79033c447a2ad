/* The k smallest values of a stretch of the stream. */
#ifndef HEIST_LEAVES_TOPK_H
#define HEIST_LEAVES_TOPK_H

#include "workloads/leaves/leaf.h"

/* A max-heap of the smallest values seen. It starts with a `count` of 0. */
typedef struct topk_heap {
    uint32_t *values; /* the caller's, with room for `k` */
    uint32_t k;       /* at least 1 */
    uint32_t count;
} topk_heap;

/* Generates `count` values from number `first` and offers each to the heap. Vector code where the
 * processor has AVX2; the `_scalar` form is the simple loop, and also serves other processors. */
LEAF_API void topk_scan(topk_heap *heap, int64_t seed, int64_t first, int64_t count);
LEAF_API void topk_scan_scalar(topk_heap *heap, int64_t seed, int64_t first, int64_t count);

LEAF_API void topk_merge(topk_heap *into, const topk_heap *from);

/* Leaves the values ascending, and so no longer a heap. */
LEAF_API void topk_sort(topk_heap *heap);

#endif
