/* The submitting side of a sweep on Slurm: it collects what jobs have measured, submits what is
 * neither done nor queued, and waits.
 *
 * Work is divided by workload. Reports compare all cells of one workload, along every axis, and
 * none of two; and its name, unlike its cells, does not depend on what `max` is on a node. */
#ifndef HARNESS_SLURM_DISPATCH_H
#define HARNESS_SLURM_DISPATCH_H

#include "results/store.h"
#include "slurm/status.h"
#include "sweep/plan/plan.h"

typedef struct dispatch_outcome {
    unsigned queued;          /* workloads whose jobs go on */
    unsigned incomplete;      /* workloads whose jobs ended before they were done */
    workload_verdict verdict; /* of those that are done; its text is the caller's to free */
} dispatch_outcome;

/* A hash of all that decides which rows are wanted; the caller frees. */
char *dispatch_request(const GPtrArray *experiments, const manifest *run);

/* Submits each workload of `cells` at most once. With `detach` it does not wait. If the harness
 * is interrupted it cancels the jobs, collects their rows, and fails. */
bool dispatch_run(store *rows, const plan *cells, const order_terms *terms, bool detach,
                  dispatch_outcome *outcome, GError **error);

#endif
