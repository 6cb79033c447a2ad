/* What a task says of itself: when it starts to measure, and again when it is done. */
#ifndef HARNESS_SLURM_STATUS_H
#define HARNESS_SLURM_STATUS_H

#include "slurm/order.h"

#include <stdint.h>

/* What decides the exit code, of a workload that is done. */
typedef struct workload_verdict {
    uint64_t failed_runs;
    char *conflict; /* between answers that must agree; or NULL */
} workload_verdict;

/* An empty array that owns its workload_verdicts' text. */
GArray *verdict_array_new(void);

typedef struct task_status {
    char *node;       /* NULL until it has started */
    char *kind;       /* of that machine */
    uint64_t runs;    /* that it is asked for there */
    GArray *verdicts; /* NULL until it is done; then one for each of its workloads */
} task_status;

void task_status_clear(task_status *status);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(task_status, task_status_clear)

/* Replaces `*status`. A task whose status cannot be read has not started. */
void task_status_read(const order *from, unsigned index, task_status *status);
bool task_status_write(const order *from, unsigned index, const task_status *status,
                       GError **error);

#endif
