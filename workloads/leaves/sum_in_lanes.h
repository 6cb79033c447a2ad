/* The vector sum of a range. sum.c includes this once for each width, having defined SUM_NAME,
 * SUM_TARGET and SUM_LANES. */

/* Six sums and six counters, so that the adders are the limit and not their latency. */
SUM_TARGET static uint64_t SUM_NAME(uint64_t first, uint64_t count)
{
    enum {
        SUMS = 6,
        STEP = SUMS * SUM_LANES
    };
    typedef int64_t signed_lanes __attribute__((vector_size(8 * SUM_LANES)));
    typedef uint64_t lanes __attribute__((vector_size(8 * SUM_LANES)));
    lanes offsets, numbers[SUMS], totals[SUMS];
    __builtin_memcpy(&offsets, (const uint64_t[]){0, 1, 2, 3, 4, 5, 6, 7}, sizeof offsets);
    /* The few that fill no round come first, without a branch that would mispredict. */
    uint64_t few = count % STEP;
#pragma GCC unroll 6
    for (int i = 0; i < SUMS; i++, offsets += SUM_LANES) {
        totals[i] = (first + offsets) & (lanes)((signed_lanes)offsets < (int64_t)few);
        numbers[i] = first + few + offsets;
    }
    for (uint64_t round = count / STEP; round; round--) {
#pragma GCC unroll 6
        for (int i = 0; i < SUMS; i++) {
            totals[i] += numbers[i];
            numbers[i] += STEP;
            __asm__("" : "+x"(numbers[i])); /* as LEAF_OPAQUE */
        }
    }
    lanes all = (totals[0] + totals[1]) + (totals[2] + totals[3]) + (totals[4] + totals[5]);
    uint64_t total = 0;
    for (int i = 0; i < SUM_LANES; i++)
        total += all[i];
    return total;
}

#undef SUM_NAME
#undef SUM_TARGET
#undef SUM_LANES
