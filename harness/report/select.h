/* Parts of a summary, as charts, findings and tables need them. */
#ifndef HARNESS_REPORT_SELECT_H
#define HARNESS_REPORT_SELECT_H

#include "stats/summary.h"

/* The jobs of one workload on one kind of machine. */
typedef struct workload_jobs {
    const summary *all;
    const job_summary *jobs;
    size_t count;
} workload_jobs;

/* A job's cells of one scheduler, by threads and threshold. */
typedef struct scheduler_cells {
    const cell_summary *cells;
    size_t count;
} scheduler_cells;

/* Loops: start from a zeroed struct, and call until false. */
bool next_workload(const summary *all, workload_jobs *workload);
bool next_scheduler(const job_summary *job, scheduler_cells *scheduler);

const cell_key *key_of(const cell_summary *cell);
bool is_timed(const cell_summary *cell);

/* The fastest cell, of those on `threads` unless that is 0. NULL if none has a time. */
const cell_summary *fastest_cell(const scheduler_cells *scheduler, unsigned threads);

/* The most threads on which it has a time; 0 if it has none. */
unsigned most_threads(const scheduler_cells *scheduler);

/* The timed cells, by threads, at the threshold that is best on its most threads. */
GPtrArray *scaling_cells(const scheduler_cells *scheduler);

/* The ranks of some `const cell_summary *` among themselves. The caller frees. */
rank *rank_among(const GPtrArray *cells);

/* Whether timed cells differ in threads, or in the thresholds of those that have one. */
bool threads_vary(const cell_summary *cells, size_t count);
bool thresholds_vary(const cell_summary *cells, size_t count);

/* Cuts pointers into one array down to the best `limit`, which stay in their order. */
void keep_best(GPtrArray *items, size_t limit, GCompareFunc better_first);

/* At most `limit` of `cells`, in their order: those nearest to the fastest of their job. */
GPtrArray *best_cells(const cell_summary *cells, size_t count, size_t limit);

/* Those with a time, as `const job_summary *`: most cells first, then larger sizes. */
GPtrArray *jobs_by_interest(const workload_jobs *workload);

/* The names of the metrics that the workload reports itself, sorted, as `const char *`. */
GPtrArray *own_metrics(const workload_jobs *workload);

/* The name, with the machine where there are several. The caller frees. */
char *workload_title(const workload_jobs *workload);

#endif
