/* Checks runs' answers. The right one is worked out once for each input, in a process of its own.
 * Where nothing gives it, runs on the same input are compared with each other. */
#ifndef HARNESS_SWEEP_ANSWERS_H
#define HARNESS_SWEEP_ANSWERS_H

#include "results/set.h"
#include "sweep/measure/measurement.h"
#include "sweep/plan/cell.h"

typedef struct answers answers;

answers *answers_new(launcher *processes);
void answers_free(answers *self);

/* Changes the status of an `ok` run whose answer is wrong or cannot be checked. One that only
 * differs from another's stays `ok`, since either may be the right one, and gets a message. */
bool answers_check(answers *self, const plan_cell *cell, measurement *result, GError **error);

/* Takes note of an answer that an earlier sweep stored. */
void answers_recall(answers *self, const plan_cell *cell, const char *answer);

/* Describes two `ok` runs of `cells` (plan_cell *) that must agree and do not, or returns NULL.
 * The caller frees. */
char *answers_conflict(const GPtrArray *cells, const result_set *rows);

#endif
