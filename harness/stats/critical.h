/* Where a distribution-free interval ends: at the value of a given depth from either side. */
#ifndef HARNESS_STATS_CRITICAL_H
#define HARNESS_STATS_CRITICAL_H

#include <stddef.h>

typedef struct critical {
    size_t depth;      /* 1 for the smallest and the largest */
    double error_rate; /* the chance that this interval misses; above the one asked for if even
                          the extremes miss more often */
} critical;

/* Among `count` values, for their median: the sign test. */
critical critical_for_signs(size_t count, double error_rate);

/* Among the `m` x `n` differences between two samples, for their shift: the Mann-Whitney test. */
critical critical_for_ranks(size_t m, size_t n, double error_rate);

#endif
