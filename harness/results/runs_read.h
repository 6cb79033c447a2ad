/* The rows of runs.csv, or of a CSV file from a spreadsheet or another tool. */
#ifndef HARNESS_RESULTS_RUNS_READ_H
#define HARNESS_RESULTS_RUNS_READ_H

#include "base/error.h"
#include "results/row.h"

#include <stdio.h>

typedef struct runs_reader runs_reader;

/* Takes `stream`, and reads its header. `name` is for messages. What is left out is told in
 * `notes`, an array that owns its strings. Both must outlive the reader. */
runs_reader *runs_reader_new(FILE *stream, const char *name, GPtrArray *notes, GError **error);
runs_reader *runs_reader_open(const char *path, GPtrArray *notes, GError **error);
void runs_reader_free(runs_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(runs_reader, runs_reader_free)

/* The next row, valid until the one after. NULL at the end, and on a fault, which sets `*error`. */
const result_row *runs_read_row(runs_reader *reader, GError **error);

#endif
