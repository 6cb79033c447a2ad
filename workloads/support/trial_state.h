/* What stands behind a heist_trial. Private to trial.c, the harness's side, and trial_calls.c,
 * the workload's. */
#ifndef HEIST_SUPPORT_TRIAL_STATE_H
#define HEIST_SUPPORT_TRIAL_STATE_H

#include "workloads/support/trial.h"

#include <pthread.h>

enum {
    TRIAL_MAX_METRICS = 64
};

typedef struct trial_state {
    heist_trial trial; /* first, so that either pointer gives the other */
    const heist_workload *workload;
    bool is_set_up;
    double seconds;
    char result_text[24];

    pthread_mutex_t lock; /* any thread may write the rest, `values` apart */
    trial_status status;
    char message[PARAM_PROBLEM_SIZE];
    char *answer;
    size_t metric_count;
    trial_metric metrics[TRIAL_MAX_METRICS];

    param_value values[]; /* in the order of workload->params */
} trial_state;

static inline trial_state *trial_state_of(heist_trial *trial)
{
    return (trial_state *)trial;
}

#endif
