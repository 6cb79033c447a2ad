/* Runs of a built-in or a plug-in, each in a fresh process. False only as for launcher_call. */
#ifndef HARNESS_SWEEP_WORKLOAD_RUN_H
#define HARNESS_SWEEP_WORKLOAD_RUN_H

#include "sweep/measure/measurement.h"
#include "sweep/plan/cell.h"

/* Sets up, starts the pool, warms up and times. */
bool workload_measure(launcher *processes, const plan_cell *cell, measurement *result,
                      GError **error);

/* Leaves the right answer in `result`. The workload has a reference. */
bool workload_expect(launcher *processes, const plan_cell *cell, measurement *result,
                     GError **error);

#endif
