#include "stats/order.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static int order_values(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

void sort_values(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, order_values);
}

/* The differences, divided at a pivot. */
typedef struct division {
    size_t below;        /* how many are at most the pivot */
    double lower, upper; /* the largest of those, and the smallest of the others */
} division;

static division divide(const double *a, size_t m, const double *b, size_t n, double pivot)
{
    division parts = {0, -INFINITY, INFINITY};
    for (size_t i = 0, j = 0; i < m; i++) {
        while (j < n && a[i] - b[j] > pivot)
            j++;
        parts.below += n - j;
        if (j < n)
            parts.lower = MAX(parts.lower, a[i] - b[j]);
        if (j > 0)
            parts.upper = MIN(parts.upper, a[i] - b[j - 1]);
    }
    return parts;
}

/* Bisection, whose two ends are always differences that exist. */
double nth_difference(const double *a, size_t m, const double *b, size_t n, size_t index)
{
    double low = a[0] - b[n - 1];
    double high = a[m - 1] - b[0];
    while (low < high) {
        double middle = low + (high - low) / 2;
        division parts = divide(a, m, b, n, middle < high ? middle : low);
        if (parts.below > index)
            high = parts.lower;
        else
            low = parts.upper;
    }
    return low;
}
