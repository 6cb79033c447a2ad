#include "workloads/leaves/topk.h"

#include "workloads/leaves/vector.h"
#include "workloads/support/stream.h"

/* Only values below this belong in the heap. */
static uint32_t bound_of(const topk_heap *heap)
{
    return heap->count < heap->k ? UINT32_C(1) << 31 : heap->values[0];
}

static void replace_largest(uint32_t *values, uint32_t count, uint32_t value)
{
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && values[child + 1] > values[child];
        if (values[child] <= value)
            break;
        values[place] = values[child];
    }
    values[place] = value;
}

static void append(topk_heap *heap, uint32_t value)
{
    uint32_t place = heap->count++;
    for (; place && heap->values[(place - 1) / 2] < value; place = (place - 1) / 2)
        heap->values[place] = heap->values[(place - 1) / 2];
    heap->values[place] = value;
}

/* Gives the new bound. */
static uint32_t offer(topk_heap *heap, uint32_t value)
{
    if (heap->count < heap->k)
        append(heap, value);
    else if (value < heap->values[0])
        replace_largest(heap->values, heap->count, value);
    return bound_of(heap);
}

static void scan_scalar(topk_heap *heap, stream values, int64_t count)
{
    uint32_t bound = bound_of(heap);
    for (int64_t i = 0; i < count; i++) {
        uint32_t value = stream_next(&values);
        if (value < bound)
            bound = offer(heap, value);
    }
}

#ifdef __x86_64__

enum {
    VECTORS = 4,
    LANES = 8 * VECTORS
};

/* LANES consecutive states of the generator. AVX2 multiplies 32 bits at a time, so each is split
 * into its top 32 bits, which hold the value, and its low 16. */
typedef struct lanes {
    u32x8 top[VECTORS], low[VECTORS];
} lanes;

AVX2 static inline void leap_lanes(lanes *states, stream_leap leap)
{
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++) {
        u32x8 low = states->low[i] * (uint16_t)leap.multiplier + (uint16_t)leap.increment;
        states->top[i] = states->top[i] * (uint32_t)leap.multiplier +
                         (states->low[i] * (uint32_t)(leap.multiplier >> 16) +
                          (uint32_t)(leap.increment >> 16) + (low >> 16));
        states->low[i] = low & 0xFFFF;
    }
}

/* A bit for each lane whose value is at most `most`. */
AVX2 static inline uint32_t lanes_up_to(u32x8 top, int32_t most)
{
    __m256i above = _mm256_cmpgt_epi32((__m256i)(top >> 1), _mm256_set1_epi32(most));
    return (uint32_t)_mm256_movemask_ps((__m256)above) ^ 0xFF;
}

AVX2 static inline u32x8 least(u32x8 a, u32x8 b)
{
    return (u32x8)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

/* Leaps until a lane holds a value below `bound`, at most `rounds` times. Gives the rounds left.
 * A function of its own, so that no call makes the compiler keep the lanes in memory. */
AVX2 __attribute__((noinline)) static int64_t skip_large(lanes *states, stream_leap leap,
                                                         uint32_t bound, int64_t rounds)
{
    lanes now = *states;
    for (; rounds; rounds--) {
        u32x8 smallest = least(least(now.top[0], now.top[1]), least(now.top[2], now.top[3]));
        if (lanes_up_to(smallest, (int32_t)(bound - 1)))
            break;
        leap_lanes(&now, leap);
    }
    *states = now;
    return rounds;
}

AVX2 static void offer_lanes(topk_heap *heap, const lanes *states)
{
    uint32_t small = 0;
    for (int i = 0; i < VECTORS; i++)
        small |= lanes_up_to(states->top[i], (int32_t)(bound_of(heap) - 1)) << 8 * i;
    for (; small; small &= small - 1) {
        int lane = __builtin_ctz(small);
        offer(heap, states->top[lane / 8][lane % 8] >> 1);
    }
}

AVX2 static void scan_avx2(topk_heap *heap, stream values, int64_t count)
{
    scan_scalar(heap, values, count % LANES);
    if (count < LANES)
        return;
    values = stream_after(values, stream_leap_of((uint64_t)count % LANES));
    lanes states;
    for (int lane = 0; lane < LANES; lane++) {
        stream_next(&values);
        states.top[lane / 8][lane % 8] = (uint32_t)(values.state >> 16);
        states.low[lane / 8][lane % 8] = (uint16_t)values.state;
    }
    stream_leap leap = stream_leap_of(LANES);
    for (int64_t rounds = count / LANES;
         (rounds = skip_large(&states, leap, bound_of(heap), rounds)); rounds--) {
        offer_lanes(heap, &states);
        leap_lanes(&states, leap);
    }
}

#endif

void topk_scan(topk_heap *heap, int64_t seed, int64_t first, int64_t count)
{
    AVX2_OR(scan_avx2, scan_scalar)(heap, stream_at(seed, first), count);
}

void topk_scan_scalar(topk_heap *heap, int64_t seed, int64_t first, int64_t count)
{
    scan_scalar(heap, stream_at(seed, first), count);
}

void topk_merge(topk_heap *into, const topk_heap *from)
{
    for (uint32_t i = 0; i < from->count; i++)
        offer(into, from->values[i]);
}

void topk_sort(topk_heap *heap)
{
    for (uint32_t left = heap->count; left > 1; left--) {
        uint32_t largest = heap->values[0];
        replace_largest(heap->values, left - 1, heap->values[left - 1]);
        heap->values[left - 1] = largest;
    }
}
