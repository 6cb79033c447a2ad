/* Runs of other programs: commands and peers. False only as for launcher_call. */
#ifndef HARNESS_SWEEP_PROGRAM_RUN_H
#define HARNESS_SWEEP_PROGRAM_RUN_H

#include "sweep/measure/measurement.h"
#include "sweep/plan/cell.h"

bool command_measure(launcher *processes, const plan_cell *cell, measurement *result,
                     GError **error);

/* A peer that is missing, or lacks the workload, gives `skipped`. */
bool peer_measure(launcher *processes, const plan_cell *cell, measurement *result, GError **error);

/* The message of a missing peer's rows; the caller frees. */
char *peer_missing_message(const peer *other);

/* The line that it prints for --version, which the caller frees; NULL if it is missing or fails. */
char *peer_version(const peer *other);

#endif
