/* A total for tasks that return nothing. Each worker adds to a share of its own. */
#ifndef HEIST_SUPPORT_TALLY_H
#define HEIST_SUPPORT_TALLY_H

#include <heist/pool.h>

/* It starts as zeros. Shares are far enough apart that no two meet in a pair of cache lines. */
typedef struct tally {
    struct {
        uint64_t amount;
        char gap[120];
    } shares[HEIST_MAX_WORKERS];
} tally;

static inline void tally_add(heist_ctx *heist, tally *total, uint64_t amount)
{
    total->shares[heist_worker_index(heist)].amount += amount;
}

/* Once the tasks have ended. Leaves the tally at zero. */
static inline uint64_t tally_take(heist_ctx *heist, tally *total)
{
    uint64_t sum = 0;
    for (unsigned i = heist_pool_workers(heist_pool_of(heist)); i--;) {
        sum += total->shares[i].amount;
        total->shares[i].amount = 0;
    }
    return sum;
}

#endif
