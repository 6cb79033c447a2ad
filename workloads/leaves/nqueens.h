/* Queens placed row by row. */
#ifndef HEIST_LEAVES_NQUEENS_H
#define HEIST_LEAVES_NQUEENS_H

#include "workloads/leaves/leaf.h"

#define NQUEENS_MAX_SIZE 27

/* The next row, a bit for each column. */
typedef struct nqueens_board {
    uint32_t open;        /* columns without a queen */
    uint32_t left, right; /* attacked along each diagonal */
    int32_t rows;         /* that remain */
} nqueens_board;

static inline nqueens_board nqueens_empty(int size)
{
    nqueens_board board = {(UINT32_C(1) << size) - 1, 0, 0, size};
    return board;
}

/* Visit them with `for (uint32_t safe = nqueens_safe(board); safe; safe &= safe - 1)`. */
static inline uint32_t nqueens_safe(nqueens_board board)
{
    return board.open & ~(board.left | board.right);
}

/* The board with a queen on the lowest square of `safe`. */
static inline nqueens_board nqueens_place(nqueens_board board, uint32_t safe)
{
    uint32_t queen = safe & -safe;
    nqueens_board next = {board.open ^ queen, (board.left | queen) << 1, (board.right | queen) >> 1,
                          board.rows - 1};
    return next;
}

/* The ways to fill the remaining rows, of which there is at least one. */
LEAF_API int64_t nqueens_count(nqueens_board board);

#endif
