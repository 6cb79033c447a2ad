/* The programs and scripts that a plan's commands name, so that a folder notices a rebuilt one. */
#ifndef HARNESS_SWEEP_PROGRAMS_H
#define HARNESS_SWEEP_PROGRAMS_H

#include "sweep/plan/plan.h"

/* Adds each to the plan's sources, as "workload/command/word". */
void programs_identify(plan *made);

#endif
