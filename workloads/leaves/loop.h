/* Items of pure arithmetic, at a chosen cost. */
#ifndef HEIST_LEAVES_LOOP_H
#define HEIST_LEAVES_LOOP_H

#include "workloads/leaves/leaf.h"

#define LOOP_MIXER UINT64_C(0x9E3779B97F4A7C15)

typedef struct loop_items {
    uint64_t cost, size; /* twice their product must fit in 64 bits */
    bool is_ramp;
} loop_items;

/* The sum of what `count` items from `first` give, modulo 2^64. */
LEAF_API uint64_t loop_compute(const loop_items *items, int64_t first, int64_t count);

#endif
