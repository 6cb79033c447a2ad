#include <heist/parallel.h>

#include <heist/pool.h>
#include <heist/task.h>

#include <stdlib.h>
#include <string.h>

enum {
    PIECES_PER_WORKER = 64, /* enough to even out a skewed loop */
    SMALL_PARTIAL = 128,    /* bytes; a larger partial result goes on the heap */
};

typedef struct loop {
    uint64_t threshold;
    heist_loop_body *body;
    const heist_reducer *reducer;
    void *arg;
} loop;

/* Unsigned, since a range may be longer than INT64_MAX. */
static uint64_t length_of(int64_t begin, int64_t end)
{
    return (uint64_t)end - (uint64_t)begin;
}

static int64_t middle_of(int64_t begin, int64_t end)
{
    return begin + (int64_t)(length_of(begin, end) / 2);
}

static uint64_t choose_threshold(heist_ctx *heist, uint64_t length, int64_t asked)
{
    if (asked)
        return (uint64_t)asked;
    return length / ((uint64_t)heist_pool_workers(heist_pool_of(heist)) * PIECES_PER_WORKER) + 1;
}

HEIST_VOID_TASK(visit, const loop *, plan, int64_t, begin, int64_t, end)
{
    if (length_of(begin, end) <= plan->threshold) {
        plan->body(heist, begin, end, plan->arg);
        return;
    }
    int64_t middle = middle_of(begin, end);
    HEIST_FORK(left, visit, plan, begin, middle);
    HEIST_CALL(visit, plan, middle, end);
    HEIST_JOIN_VOID(left);
}

heist_status heist_parallel_for(heist_ctx *heist, int64_t begin, int64_t end, int64_t threshold,
                                heist_loop_body *body, void *arg)
{
    if (!heist || !body || threshold < 0 || end < begin)
        return HEIST_INVALID;
    loop plan = {choose_threshold(heist, length_of(begin, end), threshold), body, NULL, arg};
    if (begin < end)
        HEIST_CALL(visit, &plan, begin, end);
    return HEIST_OK;
}

static void clear_partial(const heist_reducer *reducer, void *partial)
{
    if (reducer->identity)
        memmove(partial, reducer->identity, reducer->size);
    else
        memset(partial, 0, reducer->size);
}

HEIST_VOID_TASK(reduce, const loop *, plan, int64_t, begin, int64_t, end, void *, partial)
{
    const heist_reducer *reducer = plan->reducer;
    if (length_of(begin, end) <= plan->threshold) {
        reducer->fold(heist, begin, end, partial, plan->arg);
        return;
    }
    int64_t middle = middle_of(begin, end);
    _Alignas(max_align_t) char small[SMALL_PARTIAL];
    void *right = reducer->size <= sizeof small ? small : malloc(reducer->size);
    if (!right) { /* Like a fork, a loop does not fail for want of memory: it runs in order. */
        HEIST_CALL(reduce, plan, begin, middle, partial);
        HEIST_CALL(reduce, plan, middle, end, partial);
        return;
    }
    clear_partial(reducer, right);
    HEIST_FORK(left, reduce, plan, begin, middle, partial);
    HEIST_CALL(reduce, plan, middle, end, right);
    HEIST_JOIN_VOID(left);
    reducer->combine(partial, right, plan->arg);
    if (right != small)
        free(right);
}

heist_status heist_parallel_reduce(heist_ctx *heist, int64_t begin, int64_t end, int64_t threshold,
                                   const heist_reducer *reducer, void *arg, void *result)
{
    if (!heist || !reducer || !reducer->fold || !reducer->combine || !result || threshold < 0 ||
        end < begin)
        return HEIST_INVALID;
    loop plan = {choose_threshold(heist, length_of(begin, end), threshold), NULL, reducer, arg};
    clear_partial(reducer, result);
    if (begin < end)
        HEIST_CALL(reduce, &plan, begin, end, result);
    return HEIST_OK;
}
