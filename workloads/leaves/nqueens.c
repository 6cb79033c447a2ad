#include "workloads/leaves/nqueens.h"

/* The board goes as four integers: packed into two registers, it costs shifts at every call. */
static inline int64_t count(uint32_t open, uint32_t left, uint32_t right, int32_t rows)
{
    nqueens_board board = {open, left, right, rows};
    if (rows == 1)
        return nqueens_safe(board) != 0;
    int64_t total = 0;
    for (uint32_t safe = nqueens_safe(board); safe; safe &= safe - 1) {
        nqueens_board next = nqueens_place(board, safe);
        if (nqueens_safe(next))
            total += count(next.open, next.left, next.right, next.rows);
    }
    return total;
}

int64_t nqueens_count(nqueens_board board)
{
    return count(board.open, board.left, board.right, board.rows);
}
