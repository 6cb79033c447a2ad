/* In a run's process: the warm-up and the timed repetitions. */
#ifndef HARNESS_SWEEP_TIMING_H
#define HARNESS_SWEEP_TIMING_H

#include "sweep/measure/cell_call.h"
#include "sweep/measure/meter.h"

typedef struct timing {
    int64_t repetitions;
    double seconds; /* of them all */
} timing;

/* The trial has been set up. Leaves the timed part's figures in `counting`. */
timing time_trial(const loaded_cell *cell, heist_trial *trial, heist_pool *pool, meter *counting);

#endif
