/* Collects and ends a run's processes. The caller is their subreaper, so even those that leave the
 * run's process group become its children once their parents are gone. */
#ifndef HARNESS_SWEEP_REAPER_H
#define HARNESS_SWEEP_REAPER_H

#include "sweep/process/launcher.h"

#include <sys/types.h>

/* Adds the processes that have ended to `outcome`. True if `leader` was among them. */
bool reap_ended(pid_t leader, child_outcome *outcome);

/* Kills all that is left of the run, and adds what it used to `outcome`. */
void reap_all(pid_t leader, child_outcome *outcome);

#endif
