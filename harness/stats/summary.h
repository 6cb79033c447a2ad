/* What a set of rows says about each cell. It points into the set, which must outlive it. */
#ifndef HARNESS_STATS_SUMMARY_H
#define HARNESS_STATS_SUMMARY_H

#include "stats/rank.h"

typedef struct metric_median {
    const char *name;
    double median;
} metric_median;

typedef struct cell_summary {
    const result_cell *cell; /* its key, samples, failures and answer */
    interval seconds;        /* NAN if no run was ok */
    /* The job's `plain`, else its `serial`, else this scheduler on its fewest threads; at the
     * same threshold where there is one. May be this cell. NULL if this cell has no time. */
    const struct cell_summary *baseline;
    interval speedup;       /* the baseline's time over this one's, at 95% */
    double efficiency;      /* speedup over the ratio of their threads */
    rank rank;              /* among the cells of its job */
    bool oversubscribed;    /* more threads than its machine could use */
    metric_median *metrics; /* by name */
    size_t metric_count;
} cell_summary;

/* The cells that do the same job (cell_key_same_job), by scheduler, threads and threshold. */
typedef struct job_summary {
    cell_summary *cells;
    size_t count;
    const cell_summary *leader; /* the lowest median; NULL if no cell has a time */
} job_summary;

typedef struct summary {
    const result_set *set;
    cell_summary *cells; /* job after job */
    size_t cell_count;
    job_summary *jobs; /* by machine, workload, parameters and size */
    size_t job_count;
    GPtrArray *metric_names; /* const char *: of all cells, sorted */
    GPtrArray *doubts;       /* char *: sentences, the set's notes among them */
    bool several_machines;   /* labels must then name the machine */
    size_t failed_runs;      /* not counting skipped ones */
} summary;

summary *summarise(const result_set *set);
void summary_free(summary *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(summary, summary_free)

/* NAN if the cell has no such metric. */
double summary_metric(const cell_summary *cell, const char *name);

/* "plain", "serial", "stealing on 1 thread", or "" without a baseline. The caller frees. */
char *summary_baseline_label(const cell_summary *cell);

#endif
