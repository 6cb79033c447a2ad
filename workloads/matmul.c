#include "workloads/leaves/matmul.h"
#include "workloads/catalog.h"
#include "workloads/support/common.h"
#include "workloads/support/stream.h"

#include <string.h>

HEIST_VOID_TASK(split, const matmul_block *, piece, int64_t, threshold)
{
    matmul_block first, second;
    if (matmul_is_leaf(piece, threshold)) {
        matmul_multiply(piece);
    } else if (matmul_halve(piece, &first, &second)) {
        HEIST_FORK(fork, split, &first, threshold);
        HEIST_CALL(split, &second, threshold);
        HEIST_JOIN_VOID(fork);
    } else {
        HEIST_CALL(split, &first, threshold);
        HEIST_CALL(split, &second, threshold);
    }
}

static void split_plain(const matmul_block *piece, int64_t threshold)
{
    if (matmul_is_leaf(piece, threshold)) {
        matmul_multiply(piece);
        return;
    }
    matmul_block first, second;
    matmul_halve(piece, &first, &second);
    split_plain(&first, threshold);
    split_plain(&second, threshold);
}

static void setup(heist_trial *trial)
{
    trial->state = heist_allocate(trial, 3 * trial->size * trial->size, sizeof(float));
    if (trial->state)
        matmul_fill(trial->state, trial->size, heist_param_integer(trial, "seed"));
}

static void reset(heist_trial *trial)
{
    memset(matmul_whole(trial->state, trial->size).c, 0,
           (size_t)(trial->size * trial->size) * sizeof(float));
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    matmul_block whole = matmul_whole(trial->state, trial->size);
    HEIST_CALL(split, &whole, trial->threshold);
}

static void plain(heist_trial *trial)
{
    matmul_block whole = matmul_whole(trial->state, trial->size);
    split_plain(&whole, trial->threshold);
}

static void finish(heist_trial *trial)
{
    const float *c = matmul_whole(trial->state, trial->size).c;
    heist_answer(trial, "%s", wide_format(matmul_checksum(c, trial->size)).text);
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
            uint64_t a = stream_next(&values) % MATMUL_ENTRIES;
            columns[k].sum += a;
            columns[k].weighted += i * n * a;
        }
    wide total = 0;
    for (uint64_t k = 0; k < n; k++)
        for (uint64_t j = 0; j < n; j++)
            total += (wide)(columns[k].weighted + (j + 1) * columns[k].sum) *
                     (stream_next(&values) % MATMUL_ENTRIES);
    heist_answer(trial, "%s", wide_format(total).text);
    free(columns);
}

const heist_workload matmul_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "matmul",
    .summary = "Multiply two size by size matrices, in blocks down to an edge of the threshold",
    .size = 640,
    .max_size = MATMUL_MAX_SIZE,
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
