#include "workloads/leaves/nqueens.h"
#include "workloads/catalog.h"

/* The board's fields go one by one, as in the leaf, to stay in registers. `above` is the number
 * of rows that remain beyond the threshold. */
static inline int64_t fork_each(heist_ctx *heist, uint32_t open, uint32_t left, uint32_t right,
                                int32_t above, uint32_t safe);

HEIST_TASK(int64_t, place, uint32_t, open, uint32_t, left, uint32_t, right, int32_t, above)
{
    uint32_t safe = nqueens_safe((nqueens_board){open, left, right, above});
    if (!safe)
        return 0;
    if (__builtin_expect(above == 0, 0))
        return nqueens_count((nqueens_board){open, left, right, __builtin_popcount(open)});
    return fork_each(heist, open, left, right, above, safe);
}

/* A fork that was recorded waits in this frame while a deeper call makes the rest, so there is no
 * array of handles to enlarge the frames of all the forks that were calls. */
static inline int64_t fork_each(heist_ctx *heist, uint32_t open, uint32_t left, uint32_t right,
                                int32_t above, uint32_t safe)
{
    int64_t total = 0;
    do {
        nqueens_board next = nqueens_place((nqueens_board){open, left, right, above}, safe);
        safe &= safe - 1;
        HEIST_FORK(fork, place, next.open, next.left, next.right, above - 1);
        if (!HEIST_WAS_CALL(fork) && safe) {
            total += fork_each(heist, open, left, right, above, safe);
            safe = 0;
        }
        total += HEIST_JOIN(fork);
    } while (safe);
    return total;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    nqueens_board board = nqueens_empty((int)trial->size);
    int32_t above = trial->threshold < board.rows ? board.rows - (int32_t)trial->threshold : 0;
    trial->result = HEIST_CALL(place, board.open, board.left, board.right, above);
}

/* With calls for forks, the task is the leaf. */
static void plain(heist_trial *trial)
{
    trial->result = nqueens_count(nqueens_empty((int)trial->size));
}

/* A search of its own: permutations of the columns, against a table of the diagonals taken. */
typedef struct permutation {
    int size;
    int columns[NQUEENS_MAX_SIZE];
    bool rising[2 * NQUEENS_MAX_SIZE], falling[2 * NQUEENS_MAX_SIZE];
} permutation;

static int64_t permute(permutation *queens, int row)
{
    int64_t total = row == queens->size;
    for (int i = row; i < queens->size; i++) {
        int column = queens->columns[i];
        bool *rising = &queens->rising[row + column];
        bool *falling = &queens->falling[row + queens->size - column];
        /* A solution's mirror image is one too, so half of the first row will do. */
        int images =
            row > 0 || 2 * column + 1 == queens->size ? 1 : 2 * (2 * column < queens->size);
        if (*rising || *falling || !images)
            continue;
        queens->columns[i] = queens->columns[row];
        *rising = *falling = true;
        total += images * permute(queens, row + 1);
        *rising = *falling = false;
        queens->columns[i] = column;
    }
    return total;
}

static void expect(heist_trial *trial)
{
    permutation queens = {.size = (int)trial->size};
    for (int i = 0; i < queens.size; i++)
        queens.columns[i] = i;
    trial->result = permute(&queens, 0);
}

const heist_workload nqueens_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "nqueens",
    .summary = "Count the ways to place size queens, with a task for each legal placement",
    .size = 13,
    .max_size = NQUEENS_MAX_SIZE,
    .threshold = 1,
    .run = run,
    .plain = plain,
    .expect = expect,
};
