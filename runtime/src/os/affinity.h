/* The processors that a thread may run on. */
#ifndef HEIST_OS_AFFINITY_H
#define HEIST_OS_AFFINITY_H

#include <sched.h>
#include <unistd.h>

typedef struct heist_affinity {
    cpu_set_t mask[8]; /* 8,192 processors: the most that Linux can be built for */
} heist_affinity;

/* Reads the process's mask, which a cpuset also narrows, and counts it. That is its first
 * thread's: the caller may be a worker that is pinned. */
static inline unsigned heist_affinity_read(heist_affinity *affinity)
{
    if (sched_getaffinity(getpid(), sizeof affinity->mask, affinity->mask) != 0)
        return 1;
    return (unsigned)CPU_COUNT_S(sizeof affinity->mask, affinity->mask);
}

static inline void heist_affinity_only(heist_affinity *affinity, unsigned processor)
{
    CPU_ZERO_S(sizeof affinity->mask, affinity->mask);
    CPU_SET_S(processor, sizeof affinity->mask, affinity->mask);
}

#endif
