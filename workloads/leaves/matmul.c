#include "workloads/leaves/matmul.h"

#include "workloads/support/stream.h"

_Static_assert(MATMUL_ENTRIES *MATMUL_ENTRIES *MATMUL_MAX_SIZE < 1 << 24, "sums must be exact");

void matmul_fill(float *abc, int64_t n, int64_t seed)
{
    stream values = stream_at(seed, 0);
    for (int64_t i = 0; i < 2 * n * n; i++)
        abc[i] = (float)(stream_next(&values) % MATMUL_ENTRIES);
}

matmul_block matmul_whole(float *abc, int64_t n)
{
    return (matmul_block){abc, abc + n * n, abc + 2 * n * n, n, n, n, n};
}

void matmul_multiply(const matmul_block *piece)
{
    int64_t stride = piece->stride, columns = piece->columns;
    for (int64_t i = 0; i < piece->rows; i++) {
        const float *a = piece->a + i * stride;
        float *restrict c = piece->c + i * stride;
        int64_t k = 0;
        /* Four rows of b at a time, so that c is loaded and stored a quarter as often. */
        for (; k + 4 <= piece->inner; k += 4) {
            const float *b = piece->b + k * stride;
            for (int64_t j = 0; j < columns; j++)
                c[j] += (a[k] * b[j] + a[k + 1] * b[j + stride]) +
                        (a[k + 2] * b[j + 2 * stride] + a[k + 3] * b[j + 3 * stride]);
        }
        for (; k < piece->inner; k++)
            for (int64_t j = 0; j < columns; j++)
                c[j] += a[k] * piece->b[k * stride + j];
    }
}

bool matmul_is_leaf(const matmul_block *piece, int64_t threshold)
{
    return piece->rows <= threshold && piece->inner <= threshold && piece->columns <= threshold;
}

bool matmul_halve(const matmul_block *whole, matmul_block *first, matmul_block *second)
{
    *first = *second = *whole;
    if (whole->rows >= whole->columns && whole->rows >= whole->inner) {
        second->rows -= first->rows /= 2;
        second->a += first->rows * whole->stride;
        second->c += first->rows * whole->stride;
    } else if (whole->columns >= whole->inner) {
        second->columns -= first->columns /= 2;
        second->b += first->columns;
        second->c += first->columns;
    } else {
        second->inner -= first->inner /= 2;
        second->a += first->inner;
        second->b += first->inner * whole->stride;
    }
    return second->c != first->c;
}

wide matmul_checksum(const float *c, int64_t n)
{
    wide total = 0;
    for (int64_t i = 0; i < n * n; i++)
        total += (wide)(uint64_t)(i + 1) * (uint64_t)c[i];
    return total;
}
