/* The tasks of a results folder as the submitting command sees them: what each has stored, and
 * what Slurm says of its job. */
#ifndef HARNESS_SLURM_WATCH_H
#define HARNESS_SLURM_WATCH_H

#include "slurm/client.h"
#include "slurm/status.h"

typedef struct watched_task {
    const order *from;
    unsigned index;
    const slurm_job *job; /* NULL if Slurm has none, or no longer */
    task_status status;
    bool settled; /* it has been seen to have ended, so nothing of it changes any more */
    /* For task_count_runs. */
    char *counted_path;
    uint64_t counted_bytes, counted_lines;
} watched_task;

typedef struct watch {
    GPtrArray *orders; /* order *, oldest first */
    GPtrArray *tasks;  /* watched_task *, likewise */
    GPtrArray *queue;  /* slurm_job *, which the tasks point at */
} watch;

watch *watch_open(const char *results, GError **error);
void watch_free(watch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(watch, watch_free)

/* Takes an order that has just been submitted. */
void watch_add(watch *self, order *submitted);

/* Asks Slurm once, and then reads the tasks' status. */
bool watch_refresh(watch *self, GError **error);

job_phase task_phase(const watched_task *task);
const char *const *task_workloads(const watched_task *task);

/* How many runs it has stored. It reads only what is new since the last call. */
uint64_t task_count_runs(watched_task *task);

/* Why a task has ended without being done, as far as can be told; the caller frees. */
char *task_explain_end(const watched_task *task);

#endif
