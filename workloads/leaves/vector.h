/* For the leaves' own sources: vector code that is compiled on x86-64 and chosen at run time. */
#ifndef HEIST_LEAVES_VECTOR_H
#define HEIST_LEAVES_VECTOR_H

#ifdef __x86_64__

#include <immintrin.h>
#include <stdint.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_OR(vector, portable) (__builtin_cpu_supports("avx2") ? (vector) : (portable))
#define AVX512 __attribute__((target("avx512f")))
#define AVX512_OR(wide, narrow) (__builtin_cpu_supports("avx512f") ? (wide) : (narrow))

typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x4 __attribute__((vector_size(32)));

AVX2 static inline uint64_t sum_of_lanes(u64x4 lanes)
{
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

#else
#define AVX2_OR(vector, portable) (portable)
#define AVX512_OR(wide, narrow) (narrow)
#endif

#endif
