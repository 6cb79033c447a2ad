/* Medians and ratios of times, with intervals that assume no distribution. */
#ifndef HARNESS_STATS_INTERVAL_H
#define HARNESS_STATS_INTERVAL_H

#include "results/set.h"

/* The chance that an interval misses, or that a family of verdicts holds a false one. */
#define ERROR_RATE 0.05

typedef struct interval {
    double value, low, high; /* all NAN without data */
    double confidence;       /* at least this was reached */
    /* False if the rounds are too few for the confidence asked for. `low` and `high` are then
     * the extremes of the data, and no verdict may rest on them. */
    bool enough;
} interval;

extern const interval no_interval;
extern const interval exactly_one; /* the ratio of a cell to itself */

/* Sorts `values`. */
double median_of(double *values, size_t count);

/* The median of an array of `sample`, at 95%. That takes 6 samples. */
interval median_interval(const GArray *timed);

/* The time of `top` over that of `bottom`, missing with a chance of at most `error_rate`. With
 * `paired`, samples that really shared a round are compared with each other. */
interval ratio_interval(const GArray *top, const GArray *bottom, bool paired, double error_rate);

/* The fewest rounds with which a ratio reaches `error_rate`. */
unsigned rounds_needed(double error_rate);

/* For --precision: whether the median's interval lies within `precision` (0.02) of it, on both
 * sides. */
bool precise_enough(const result_cell *cell, double precision);

#endif
