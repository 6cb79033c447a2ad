/* Order statistics. */
#ifndef HARNESS_STATS_ORDER_H
#define HARNESS_STATS_ORDER_H

#include <stddef.h>

void sort_values(double *values, size_t count);

/* Of the `m` x `n` differences a[i] - b[j] of two sorted arrays, the one that has `index` others
 * before it. They are not listed, so the time grows with m + n. */
double nth_difference(const double *a, size_t m, const double *b, size_t n, size_t index);

#endif
