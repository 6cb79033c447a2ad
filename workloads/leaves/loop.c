#include "workloads/leaves/loop.h"

uint64_t loop_compute(const loop_items *items, int64_t first, int64_t count)
{
    uint64_t total = 0;
    for (uint64_t i = (uint64_t)first, end = i + (uint64_t)count; i < end; i++) {
        uint64_t x = i + 1;
        for (uint64_t steps = items->is_ramp ? 2 * items->cost * i / items->size : items->cost;
             steps; steps--)
            x = (x ^ x >> 31) * LOOP_MIXER;
        total += x;
    }
    return total;
}
