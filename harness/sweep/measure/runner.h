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

typedef struct run_span {
    double limit;    /* in: seconds, after which the run is cut off */
    double duration; /* out: of the run, without the checking of its answer */
    bool cut_off;    /* out: it reached `limit` before the cell's own time-out */
} run_span;

/* The same, for a caller that has no use for a slow run. */
bool runner_measure_within(runner *self, const plan_cell *cell, unsigned round, run_span *span,
                           result_row *row, GError **error);

/* Tells it an answer of this cell's that an earlier sweep stored. */
void runner_recall(runner *self, const plan_cell *cell, const char *answer);

#endif
