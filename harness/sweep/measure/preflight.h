/* Checks of a plan that need more than its text. Faults are bad input. */
#ifndef HARNESS_SWEEP_PREFLIGHT_H
#define HARNESS_SWEEP_PREFLIGHT_H

#include "sweep/plan/plan.h"

/* Lets each workload's `validate` refuse settings that do not go together. */
bool preflight_settings(const plan *cells, launcher *processes, GError **error);

/* Finds each command's program. */
bool preflight_programs(const plan *cells, GError **error);

#endif
