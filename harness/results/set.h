/* Rows in memory, grouped by cell. Members are for reading; the set owns all of them. */
#ifndef HARNESS_RESULTS_SET_H
#define HARNESS_RESULTS_SET_H

#include "results/manifest.h"
#include "results/row.h"

#define RUNS_FILE "runs.csv"

/* Metrics with further names are left out, with a note. */
#define METRIC_NAMES_MAX 4096

/* An `ok` row. Samples of two cells were interleaved if they agree in all but the time. */
typedef struct sample {
    double seconds; /* finite and above 0 */
    uint32_t round; /* 0 if unknown */
    uint32_t source;
    uint32_t sitting; /* which of the sweeps that wrote to its source: METRIC_RESUMED, or 0 */
} sample;

/* All of a cell's rows that have one other status. */
typedef struct failure {
    run_status status;
    unsigned count;
    const char *message; /* the first one's */
} failure;

/* A cell's values of one numeric metric. `cpu_seconds` and `peak_rss_bytes` are among them. */
typedef struct metric_values {
    const char *name;
    GArray *values; /* double */
} metric_values;

typedef struct result_cell {
    cell_key key;             /* no text is NULL, and within a set equal texts are one pointer */
    GArray *samples;          /* sample, in the order read */
    GArray *failures;         /* failure */
    GArray *metrics;          /* metric_values */
    const char *answer;       /* of the first `ok` row */
    const char *other_answer; /* the first of a later `ok` row that differs, or "" */
} result_cell;

typedef struct result_source {
    char *path;    /* as the user gave it */
    manifest *run; /* NULL for a lone CSV file */
} result_source;

typedef struct result_set {
    GPtrArray *cells;   /* result_cell *, in the order first seen */
    GPtrArray *sources; /* result_source * */
    GPtrArray *notes;   /* char *: what a reader left out, with file, line and cause */
    size_t rows;
    bool times_only; /* metrics are not kept */
    struct set_index *index;
} result_set;

result_set *results_new(void);
void results_free(result_set *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result_set, results_free)

/* Starts a source, to which the rows added next belong. Takes `run`, which may be NULL. */
void results_add_source(result_set *set, const char *path, manifest *run);

/* Copies a row in, and returns its cell. Its machine is the `machine` in its metrics, or else its
 * source's kind. An `ok` row whose time is not usable counts as skipped. */
const result_cell *results_add(result_set *set, const result_row *row);

/* NULL if there is none. With no `key->machine`, looks on the latest source's machine. */
const result_cell *results_find(const result_set *set, const cell_key *key);

/* The cells in cell_key_order; the caller unrefs the array. */
GPtrArray *results_sorted(const result_set *set);

/* Appends a sentence for each note and for each doubt about a source's conditions. */
void results_doubts(const result_set *set, GPtrArray *sentences);

/* The description of a kind of machine; NULL if no source has it. */
const machine *results_machine(const result_set *set, const char *kind);

/* How many of a cell's runs went wrong; skipped ones did not. */
unsigned cell_failed_runs(const result_cell *cell);

/* Whether it has more threads than its machine could use. */
bool cell_is_oversubscribed(const result_set *set, const result_cell *cell);

/* "crashed in 3 runs: SIGSEGV", for all of a cell's failures or none. The caller frees. */
char *cell_failures_label(const result_cell *cell);

/* A new set of all `paths`, which are results folders or CSV files and end at NULL. Faults are bad
 * input, with file, line and cause; so is a set without rows. */
result_set *results_load(const char *const *paths, GError **error);

/* The same without the metrics, which take most of the time and memory. */
result_set *results_load_times(const char *const *paths, GError **error);

#endif
