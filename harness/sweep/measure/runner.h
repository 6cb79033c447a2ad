/* Measures any one cell on demand: one run in a fresh process, with its answer checked. */
#ifndef HARNESS_SWEEP_RUNNER_H
#define HARNESS_SWEEP_RUNNER_H

#include "sweep/plan/cell.h"

typedef struct runner runner;

runner *runner_new(launcher *processes);
void runner_free(runner *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(runner, runner_free)

/* A run's faults are its row's status; an `ok` row has a message if its answer differs from that of
 * another run and nothing says which is right. The row's text is valid until the next call. False
 * if the harness cannot go on, as after Ctrl-C. */
bool runner_measure(runner *self, const plan_cell *cell, unsigned round, result_row *row,
                    GError **error);

/* Tells it an answer of this cell's that an earlier sweep stored. */
void runner_recall(runner *self, const plan_cell *cell, const char *answer);

#endif
