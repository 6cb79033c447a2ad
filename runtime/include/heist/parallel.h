/* Parallel loops over the indices from `begin` up to, but without, `end`, for a task or a job.
 *
 * The range is halved until a piece has at most `threshold` indices. A threshold of 0 chooses one
 * that gives each worker some dozens of pieces. Both calls return when every piece has ended, so
 * `arg` may point into the caller's stack. HEIST_INVALID: a negative threshold, `end` before
 * `begin`, or a missing function. */
#ifndef HEIST_PARALLEL_H
#define HEIST_PARALLEL_H

#include <heist/base.h>

typedef void heist_loop_body(heist_ctx *heist, int64_t begin, int64_t end, void *arg);

HEIST_API heist_status heist_parallel_for(heist_ctx *heist, int64_t begin, int64_t end,
                                          int64_t threshold, heist_loop_body *body, void *arg);

/* A partial result is `size` bytes, aligned as by malloc, and starts as a copy of `identity`. */
typedef struct heist_reducer {
    size_t size;
    const void *identity; /* NULL: all zero */
    /* Adds a piece to `partial`, which may already hold the pieces just before it. */
    void (*fold)(heist_ctx *heist, int64_t begin, int64_t end, void *partial, void *arg);
    /* Adds `right` to `left`, whose indices come just before. It must be associative, and need
     * not be commutative. */
    void (*combine)(void *left, const void *right, void *arg);
} heist_reducer;

/* Stores the whole range's result in `result`. With a threshold other than 0, pieces are combined
 * in the same tree on any number of workers, so a floating-point sum is repeatable. */
HEIST_API heist_status heist_parallel_reduce(heist_ctx *heist, int64_t begin, int64_t end,
                                             int64_t threshold, const heist_reducer *reducer,
                                             void *arg, void *result);

#endif
