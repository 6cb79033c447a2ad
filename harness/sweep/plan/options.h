/* The options that take one value. */
#ifndef HARNESS_SWEEP_OPTIONS_H
#define HARNESS_SWEEP_OPTIONS_H

#include "sweep/plan/experiment.h"

#include <stdint.h>

#define WARMUP_AS_NEEDED (-1)

/* How a cell is measured. */
typedef struct run_options {
    unsigned rounds;
    int64_t warmup; /* repetitions, or WARMUP_AS_NEEDED */
    double timeout;
    bool pin;
    double precision; /* a share of the median; 0 if no rounds are to be added */
} run_options;

/* What holds for a whole sweep, wherever it is given. */
typedef struct sweep_options {
    char *out; /* NULL if none was given */
    bool csv;
    double budget;
} sweep_options;

bool run_options_read(const experiment *asked, run_options *options, GError **error);

/* `options->out` is the caller's to free, also on failure. */
bool sweep_options_read(const GPtrArray *experiments, sweep_options *options, GError **error);

#endif
