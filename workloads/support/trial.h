/* The harness's side of a trial. A run is:
 *
 *     trial_new, trial_setup, { trial_reset, trial_run }..., trial_finish, read back, trial_free
 *
 * and the right answer is: trial_new, trial_expect, trial_answer, trial_free.
 * Once the status is not TRIAL_OK, no hook but `teardown` is called, so one check at the end does.
 */
#ifndef HEIST_SUPPORT_TRIAL_H
#define HEIST_SUPPORT_TRIAL_H

#include "workloads/support/param.h"
#include "workloads/workload.h"

typedef struct trial_settings {
    int64_t size;      /* 0: the workload's default */
    int64_t threshold; /* 0: the workload's default */
    unsigned threads;  /* 0: one */
    /* "name=value" pairs separated by spaces, as in runs.csv, or NULL. Others keep their presets */
    const char *params;
} trial_settings;

typedef enum trial_status {
    TRIAL_OK = 0,
    TRIAL_FAILED,
    TRIAL_WRONG
} trial_status;

typedef struct trial_metric {
    char name[64];
    double value;
} trial_metric;

/* Checks the settings and calls `validate`; what is refused gives a trial that has failed.
 * NULL only for want of memory. */
heist_trial *trial_new(const heist_workload *workload, const trial_settings *settings);

/* Calls `teardown` if `setup` was called. Stop the pool first. NULL is fine. */
void trial_free(heist_trial *trial);

void trial_setup(heist_trial *trial);

/* `pool` is NULL for `plain`, here and in trial_run. */
void trial_reset(heist_trial *trial, heist_pool *pool);

/* Does the work `count` times back to back, and gives the seconds of one. The clock is read
 * where the work runs, so handing it to the pool is not counted. If the workload has a `reset`,
 * `count` must be 1. `result` is zeroed before each time, and must come out the same. */
double trial_run(heist_trial *trial, heist_pool *pool, int64_t count);

void trial_finish(heist_trial *trial);

/* Leaves the right answer in a new trial: by `expect`, or else by running `plain`. False if the
 * workload has neither. */
bool trial_expect(heist_trial *trial);

/* What these give lives until the next call on the trial. */
trial_status trial_status_of(heist_trial *trial);
const char *trial_message(heist_trial *trial); /* "" while TRIAL_OK */
const char *trial_answer(heist_trial *trial);
const trial_metric *trial_metrics(heist_trial *trial, size_t *count);

#endif
