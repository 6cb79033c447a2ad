#include "workloads/support/halving.h"

#include <heist/task.h>

HEIST_TASK(wide, halve, const halving *, work, int64_t, first, int64_t, count)
{
    if (count <= work->threshold)
        return work->piece(work->input, first, count);
    int64_t half = count / 2;
    HEIST_FORK(lower, halve, work, first, half);
    wide upper = HEIST_CALL(halve, work, first + half, count - half);
    return HEIST_JOIN(lower) + upper;
}

wide halving_run(heist_ctx *heist, const halving *work, int64_t first, int64_t count)
{
    return HEIST_CALL(halve, work, first, count);
}

wide halving_plain(const halving *work, int64_t first, int64_t count)
{
    if (count <= work->threshold)
        return work->piece(work->input, first, count);
    int64_t half = count / 2;
    wide lower = halving_plain(work, first, half);
    return lower + halving_plain(work, first + half, count - half);
}
