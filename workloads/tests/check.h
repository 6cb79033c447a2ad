/* What the tests of the workloads share. It includes cmocka. */
#ifndef HEIST_TESTS_CHECK_H
#define HEIST_TESTS_CHECK_H

#include "workloads/catalog.h"
#include "workloads/support/trial.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Runs the workload twice over on a new pool of `settings.threads` workers, and gives the
 * finished trial for the caller to read and free. */
heist_trial *check_run(const heist_workload *workload, trial_settings settings,
                       heist_scheduler scheduler);

/* Asserts that `expect`, `plain` and every scheduler at 1, 2, 3 and 16 workers give `answer`;
 * if that is NULL, that they agree. `settings.threads`, if set, is the only worker count for
 * the schedulers that can have several. */
void check_everywhere(const heist_workload *workload, trial_settings settings, const char *answer);

/* Asserts that the settings are refused with a message that contains `cause`. */
void check_refused(const heist_workload *workload, trial_settings settings, const char *cause);

/* Asserts that the trial has this metric, and gives it. */
double check_metric(heist_trial *trial, const char *name);

/* A seeded random number from `low` to `high`. The first call prints the seed, which is
 * HEIST_TEST_SEED if that is set. */
int64_t check_random(int64_t low, int64_t high);

#endif
