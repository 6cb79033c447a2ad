/* Gives a search real runs: in fresh processes, with their answers checked. */
#ifndef HARNESS_TUNE_TUNER_H
#define HARNESS_TUNE_TUNER_H

#include "sweep/measure/runner.h"
#include "sweep/recorder.h"
#include "tune/job.h"

/* Shows progress. All runs but those that were cut off go to `rows`. */
bool tuner_run(const tune_job *job, runner *measuring, recorder *rows, search_result *result,
               GError **error);

#endif
