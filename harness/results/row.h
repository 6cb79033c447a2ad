/* A cell, and one timed repetition of it. Neither owns its text; NULL stands for "". */
#ifndef HARNESS_RESULTS_ROW_H
#define HARNESS_RESULTS_ROW_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Past these, a reader refuses the file. The writer cuts a longer answer or message. */
#define FIELD_MAX_BYTES 65536
/* Of an answer or a message. A byte that is not UTF-8 grows to three when it is stored. */
#define TEXT_MAX_BYTES (FIELD_MAX_BYTES / 4)
#define ROW_MAX_BYTES 1048576
#define ROWS_MAX 20000000
#define STORED_CELLS_MAX 1000000

typedef struct cell_key {
    const char *workload;
    const char *scheduler;
    unsigned threads;
    int64_t threshold;   /* 0 where it does not apply */
    int64_t size;        /* 0 where it does not apply */
    const char *params;  /* from pairs_format */
    const char *machine; /* its kind. Writers leave it out: results_add fills it in. */
} cell_key;

typedef enum run_status {
    RUN_OK,
    RUN_WRONG,
    RUN_FAILED,
    RUN_CRASHED,
    RUN_TIMEOUT,
    RUN_SKIPPED,
    RUN_STATUSES,
} run_status;

typedef struct result_row {
    cell_key cell;
    unsigned round; /* from 1; 0 if a file has none */
    run_status status;
    const char *message;
    double seconds;         /* stored for RUN_OK alone, as are the next two */
    double cpu_seconds;     /* NAN if unknown */
    int64_t peak_rss_bytes; /* 0 if unknown */
    const char *answer;
    const char *metrics; /* from pairs_format */
} result_row;

/* Text values in `metrics` that say where a row was measured, if not where run.json says. */
#define METRIC_MACHINE "machine"
#define METRIC_NODE "node"
/* In the rows that a sweep adds to a stored folder: how many rows it found there. */
#define METRIC_RESUMED "resumed_after"

const char *run_status_name(run_status status);

/* Not missing, zero or negative, and small enough that no ratio of two times overflows. */
bool time_is_usable(double seconds);

/* `plain` and `serial`, the baselines of a speedup. */
bool is_sequential(const char *scheduler);

unsigned cell_key_hash(const cell_key *key);
bool cell_key_equal(const cell_key *a, const cell_key *b);

/* By machine, workload, parameters, size, scheduler (baselines first), threads and threshold. */
int cell_key_order(const cell_key *a, const cell_key *b);

/* A table whose keys are `const cell_key *`, which it does not own. */
GHashTable *cell_table_new(GDestroyNotify free_value);

/* Whether two cells do the same job, so that their times can be ranked: they agree in machine,
 * workload, size and parameters. */
bool cell_key_same_job(const cell_key *a, const cell_key *b);

/* For people; the caller frees. "fib size=38 k=10", "stealing, 2 threads, threshold 10", and
 * both of these with a colon between. */
char *cell_job_label(const cell_key *key);
char *cell_setting_label(const cell_key *key);
char *cell_label(const cell_key *key);

#endif
