#include "workloads/leaves/sum.h"

#include "workloads/leaves/vector.h"

/* So many numbers cannot overflow 64 bits. */
enum {
    SHORT_RANGE = 1 << 17
};
_Static_assert(UINT64_MAX / SHORT_RANGE >= SUM_MAX_NUMBER, "a short range must fit");

#ifdef __x86_64__

#define SUM_NAME short_range_avx2
#define SUM_TARGET AVX2
#define SUM_LANES 4
#include "workloads/leaves/sum_in_lanes.h"

#define SUM_NAME short_range_avx512
#define SUM_TARGET AVX512
#define SUM_LANES 8
#include "workloads/leaves/sum_in_lanes.h" // NOLINT(readability-duplicate-include)

/* Adds the values in pairs, as 64-bit words, and the upper one of each pair again by itself:
 * the two totals give both halves without widening anything. It reads several stretches side by
 * side, since one alone does not keep the memory busy. */
AVX2 static uint64_t array_avx2(const uint32_t *values, int64_t count)
{
    enum {
        STRETCHES = 4,
        LINE = 16
    };
    int64_t stretch = count / STRETCHES / LINE * LINE, done = stretch * STRETCHES;
    u64x4 pairs = {0}, uppers = {0};
    for (const uint32_t *line = values; line < values + stretch; line += LINE)
#pragma GCC unroll 4
        for (int i = 0; i < STRETCHES; i++) {
            u64x4 a = (u64x4)_mm256_loadu_si256((const __m256i_u *)(line + i * stretch));
            u64x4 b = (u64x4)_mm256_loadu_si256((const __m256i_u *)(line + i * stretch + 8));
            pairs += a + b;
            uppers += (a >> 32) + (b >> 32);
        }
    return sum_of_lanes(pairs - (uppers << 32) + uppers) +
           sum_array_scalar(values + done, count - done);
}

#endif

static inline wide in_short_ranges(uint64_t (*add)(uint64_t, uint64_t), int64_t first,
                                   int64_t count)
{
    wide total = 0;
    for (; count > SHORT_RANGE; first += SHORT_RANGE, count -= SHORT_RANGE)
        total += add((uint64_t)first, SHORT_RANGE);
    return total + add((uint64_t)first, (uint64_t)count);
}

wide sum_range(int64_t first, int64_t count)
{
    return AVX512_OR(in_short_ranges(short_range_avx512, first, count),
                     sum_range_narrow(first, count));
}

wide sum_range_narrow(int64_t first, int64_t count)
{
    return AVX2_OR(in_short_ranges(short_range_avx2, first, count), sum_range_scalar(first, count));
}

wide sum_range_scalar(int64_t first, int64_t count)
{
    return in_short_ranges(sum_short_range, first, count);
}

uint64_t sum_array(const uint32_t *values, int64_t count)
{
    return AVX2_OR(array_avx2(values, count), sum_array_scalar(values, count));
}

uint64_t sum_array_scalar(const uint32_t *values, int64_t count)
{
    uint64_t total = 0;
    for (int64_t i = 0; i < count; i++) {
        total += values[i];
        LEAF_OPAQUE(total);
    }
    return total;
}
