/* A sweep's rounds. Each runs every cell once, in a new order, so that drift hits all alike. */
#ifndef HARNESS_SWEEP_ROUNDS_H
#define HARNESS_SWEEP_ROUNDS_H

#include "sweep/measure/runner.h"
#include "sweep/recorder.h"

/* Measures the rows of `cells` (plan_cell *) that `rows` lacks, showing progress. Then, for up to
 * `budget` seconds, it adds rounds to those that ask for a precision, until all have it. */
bool rounds_run(const GPtrArray *cells, double budget, runner *measuring, recorder *rows,
                GError **error);

/* How many of these cells' rows are neither `ok` nor `skipped`, those of earlier sweeps too. */
size_t rounds_failed_runs(const GPtrArray *cells, const result_set *rows);

#endif
