/* The serial parts of a blocked product of n by n matrices. */
#ifndef HEIST_LEAVES_MATMUL_H
#define HEIST_LEAVES_MATMUL_H

#include "workloads/leaves/wide.h"

/* Entries are below 8, so up to this size every sum is a whole number that a float holds. */
enum {
    MATMUL_ENTRIES = 8,
    MATMUL_MAX_SIZE = 32768
};

/* c += a * b, where a is rows by inner, and b is inner by columns. */
typedef struct matmul_block {
    const float *a, *b;
    float *c;
    int64_t rows, inner, columns;
    int64_t stride;
} matmul_block;

/* `abc` is a, b and c, one after another. This fills in a and b, from the stream. */
LEAF_API void matmul_fill(float *abc, int64_t n, int64_t seed);
LEAF_API matmul_block matmul_whole(float *abc, int64_t n);

LEAF_API bool matmul_is_leaf(const matmul_block *piece, int64_t threshold);

/* Halves the longest edge. True if the halves write different parts of c. */
LEAF_API bool matmul_halve(const matmul_block *whole, matmul_block *first, matmul_block *second);

LEAF_API void matmul_multiply(const matmul_block *piece);

/* The sum of (i * n + j + 1) * c[i][j]. */
LEAF_API wide matmul_checksum(const float *c, int64_t n);

#endif
