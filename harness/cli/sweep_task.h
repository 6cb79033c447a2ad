/* What a job of `heist sweep --slurm` runs on its node. */
#ifndef HEIST_CLI_SWEEP_TASK_H
#define HEIST_CLI_SWEEP_TASK_H

#include "cli/command.h"

/* Measures this job's task of the order in `folder`. Runs that go wrong are results, so the job
 * fails only if it could not get through them. */
exit_code sweep_task_main(const char *folder, const char *const *argv);

#endif
