#include "workloads/catalog.h"
#include "workloads/leaves/wide.h"
#include "workloads/support/common.h"
#include "workloads/support/stream.h"

#include <string.h>

/* Entries are below 8, so up to this size every sum is a whole number that a float holds. */
enum {
    ENTRIES = 8,
    MAX_SIZE = 32768
};
_Static_assert((ENTRIES - 1) * (ENTRIES - 1) * MAX_SIZE < 1 << 24, "sums must be exact");

/* c += a * b, where a is rows by inner, and b is inner by columns. */
typedef struct block {
    const float *a, *b;
    float *c;
    int64_t rows, inner, columns;
    int64_t stride;
} block;

/* Not inlined, so that the task and `plain` run the same instructions. */
__attribute__((noinline)) static void multiply(const block *piece)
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

static bool is_leaf(const block *piece, int64_t threshold)
{
    return piece->rows <= threshold && piece->inner <= threshold && piece->columns <= threshold;
}

/* Halves the longest edge. True if the halves write different parts of c. */
static bool halve(const block *whole, block *first, block *second)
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

HEIST_VOID_TASK(split, const block *, piece, int64_t, threshold)
{
    block first, second;
    if (is_leaf(piece, threshold)) {
        multiply(piece);
    } else if (halve(piece, &first, &second)) {
        HEIST_FORK(fork, split, &first, threshold);
        HEIST_CALL(split, &second, threshold);
        HEIST_JOIN_VOID(fork);
    } else {
        HEIST_CALL(split, &first, threshold);
        HEIST_CALL(split, &second, threshold);
    }
}

static void split_plain(const block *piece, int64_t threshold)
{
    if (is_leaf(piece, threshold)) {
        multiply(piece);
        return;
    }
    block first, second;
    halve(piece, &first, &second);
    split_plain(&first, threshold);
    split_plain(&second, threshold);
}

/* The state is a, b and c, one after another. */
static block whole_of(const heist_trial *trial)
{
    float *a = trial->state;
    int64_t n = trial->size;
    return (block){a, a + n * n, a + 2 * n * n, n, n, n, n};
}

static void setup(heist_trial *trial)
{
    int64_t area = trial->size * trial->size;
    float *entries = trial->state = heist_allocate(trial, 3 * area, sizeof *entries);
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t i = 0; entries && i < 2 * area; i++)
        entries[i] = (float)(stream_next(&values) % ENTRIES);
}

static void reset(heist_trial *trial)
{
    memset(whole_of(trial).c, 0, (size_t)(trial->size * trial->size) * sizeof(float));
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    block whole = whole_of(trial);
    HEIST_CALL(split, &whole, trial->threshold);
}

static void plain(heist_trial *trial)
{
    block whole = whole_of(trial);
    split_plain(&whole, trial->threshold);
}

static void finish(heist_trial *trial)
{
    const float *c = whole_of(trial).c;
    wide total = 0;
    for (int64_t i = 0; i < trial->size * trial->size; i++)
        total += (wide)(uint64_t)(i + 1) * (uint64_t)c[i];
    heist_answer(trial, "%s", wide_format(total).text);
}

/* The weight of c[i][j] is a term in i plus a term in j, so the answer needs no product of
 * matrices: only each column of a and each row of b, added with and without their weights. */
static void expect(heist_trial *trial)
{
    uint64_t n = (uint64_t)trial->size;
    struct {
        uint64_t sum, weighted;
    } *columns = heist_allocate(trial, trial->size, sizeof *columns);
    if (!columns)
        return;
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (uint64_t i = 0; i < n; i++)
        for (uint64_t k = 0; k < n; k++) {
            uint64_t a = stream_next(&values) % ENTRIES;
            columns[k].sum += a;
            columns[k].weighted += i * n * a;
        }
    wide total = 0;
    for (uint64_t k = 0; k < n; k++)
        for (uint64_t j = 0; j < n; j++)
            total += (wide)(columns[k].weighted + (j + 1) * columns[k].sum) *
                     (stream_next(&values) % ENTRIES);
    heist_answer(trial, "%s", wide_format(total).text);
    free(columns);
}

const heist_workload matmul_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "matmul",
    .summary = "Multiply two size by size matrices, in blocks down to an edge of the threshold",
    .size = 640,
    .max_size = MAX_SIZE,
    .threshold = 96,
    .params = (const heist_param[]){STREAM_SEED_PARAM, {0}},
    .setup = setup,
    .reset = reset,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
