/* Measures what forks, steals and wake-ups cost on this machine, in about 0.2 s. */
#ifndef HARNESS_PROFILE_COSTS_H
#define HARNESS_PROFILE_COSTS_H

#include "profile/replay.h"
#include "sweep/process/launcher.h"

bool costs_measure(launcher *processes, machine_costs *costs, GError **error);

#endif
