#include "sweep/recorder.h"

#include "base/file.h"
#include "results/csv_write.h"
#include "results/pairs.h"
#include "results/store.h"

#include <unistd.h>

static const int64_t checkpoint_interval = (int64_t)10 * G_USEC_PER_SEC;

struct recorder {
    store *folder;
    size_t rows_found; /* in it */
    /* Without a folder: */
    result_set *rows;
    manifest *run; /* the rows' */
    bool print_csv;

    const launcher *processes;
    conditions_watch watch;
    double cpu_seconds_before;
    int64_t next_checkpoint;
};

static recorder *recorder_new(const launcher *processes)
{
    recorder *self = g_new(recorder, 1);
    *self = (recorder){.processes = processes,
                       .watch = conditions_start(),
                       .cpu_seconds_before = launcher_cpu_seconds(processes),
                       .next_checkpoint = g_get_monotonic_time() + checkpoint_interval};
    return self;
}

recorder *recorder_in_memory(manifest *run, const launcher *processes, bool print_csv)
{
    recorder *self = recorder_new(processes);
    self->rows = results_new();
    self->run = run;
    self->print_csv = print_csv;
    results_add_source(self->rows, "", run);
    return self;
}

recorder *recorder_in_folder(const char *folder, manifest *run, const launcher *processes,
                             GError **error)
{
    store *opened = store_open(folder, run, error);
    if (!opened)
        return NULL;
    recorder *self = recorder_new(processes);
    self->folder = opened;
    self->rows_found = store_results(opened)->rows;
    return self;
}

void recorder_free(recorder *self)
{
    g_clear_pointer(&self->folder, store_close);
    g_clear_pointer(&self->rows, results_free);
    g_free(self);
}

bool recorder_has(const recorder *self, const cell_key *cell, unsigned round)
{
    return self->folder && store_has(self->folder, cell, round);
}

static bool print_row(const result_row *row, bool first, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (first)
        csv_put_runs_header(text);
    csv_put_row(text, row);
    return file_write(STDOUT_FILENO, "standard output", text, error);
}

/* A round that a later sweep adds to has its number, but not its moment, in common with the stored
 * rows. The mark keeps ratios from pairing the two. */
static bool append_row(recorder *self, result_row row, GError **error)
{
    g_autofree char *marked = NULL;
    if (self->rows_found > 0 && row.status == RUN_OK) {
        g_autoptr(pairs) metrics = pairs_parse(row.metrics);
        pairs_set_number(metrics, METRIC_RESUMED, (double)self->rows_found);
        marked = pairs_format(metrics);
        row.metrics = marked;
    }
    return store_append(self->folder, &row, error);
}

bool recorder_add(recorder *self, const result_row *row, GError **error)
{
    if (self->folder)
        return append_row(self, *row, error) &&
               (g_get_monotonic_time() < self->next_checkpoint || recorder_checkpoint(self, error));
    results_add(self->rows, row);
    return !self->print_csv || print_row(row, self->rows->rows == 1, error);
}

bool recorder_checkpoint(recorder *self, GError **error)
{
    conditions seen = conditions_since(&self->watch, launcher_cpu_seconds(self->processes) -
                                                         self->cpu_seconds_before);
    self->next_checkpoint = g_get_monotonic_time() + checkpoint_interval;
    if (self->folder)
        return store_checkpoint(self->folder, &seen, error);
    conditions_merge(&self->run->seen, &seen);
    return true;
}

const result_set *recorder_results(const recorder *self)
{
    return self->folder ? store_results(self->folder) : self->rows;
}

bool recorder_prints(const recorder *self)
{
    return self->print_csv;
}
