#include "profile/measure/probes.h"

#include <heist/heist.h>

HEIST_TASK(int64_t, tree, int64_t, forks)
{
    if (forks == 0)
        return 1;
    HEIST_FORK(left, tree, forks / 2);
    int64_t right = HEIST_CALL(tree, forks - 1 - forks / 2);
    return HEIST_JOIN(left) + right;
}

HEIST_TASK(heist_time, timed_tree, int64_t, forks)
{
    heist_time start = heist_now();
    HEIST_FORK(top, tree, forks - 1);
    return HEIST_JOIN(top) == forks ? heist_now() - start : 0;
}

double probe_tree(heist_pool *pool, int64_t forks)
{
    heist_time elapsed = 0;
    (void)HEIST_INVOKE(pool, &elapsed, timed_tree, forks);
    return (double)elapsed / (double)HEIST_SECOND / (double)forks;
}
