/* Rows on their way between a sweep's folder and those of its tasks. A row that is there already,
 * with the same cell, round and kind of machine, is never added again. */
#ifndef HARNESS_SLURM_TRANSFER_H
#define HARNESS_SLURM_TRANSFER_H

#include "results/store.h"
#include "slurm/order.h"

/* Gives a task what the sweep in `results` has of these workloads on the task's `kind` of machine,
 * so that it measures only the rest. `sweep` is that folder's manifest. */
bool transfer_to_task(store *task, const char *kind, const char *const *workloads,
                      const char *results, const manifest *sweep, GError **error);

/* Gives the sweep all that a task has measured so far. */
bool transfer_from_task(store *sweep, const order *from, unsigned index, GError **error);

#endif
