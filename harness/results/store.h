/* A results folder, opened by the one sweep that may write to it. */
#ifndef HARNESS_RESULTS_STORE_H
#define HARNESS_RESULTS_STORE_H

#include "results/set.h"

typedef struct store store;

/* Makes or resumes a folder: locks it, checks `run` against its run.json, drops a torn last line,
 * reads the stored rows, and writes run.json. Takes `run`, also on failure. A folder that is in
 * use, or is another build's, source's or machine's, is bad input and is left as it was.
 * The lock is this process's alone: children do not keep it. */
store *store_open(const char *path, manifest *run, GError **error);
void store_close(store *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store, store_close)

/* Whether a row of any status is stored for this cell and round. A cell without a machine is on
 * that of run.json. */
bool store_has(const store *folder, const cell_key *cell, unsigned round);

/* Appends a row to runs.csv, whole or not at all. */
bool store_append(store *folder, const result_row *row, GError **error);

/* Before rows that were measured elsewhere are appended: see manifest_absorb. */
bool store_absorb(store *folder, const manifest *other, GError **error);

/* Shows `visit` the whole rows of a folder that another process may be writing to, if it has any.
 */
typedef bool row_visitor(const result_row *row, gpointer data, GError **error);
bool store_visit_rows(const char *path, row_visitor *visit, gpointer data, GError **error);

/* All rows, earlier and appended, with the manifest as their source's: ready to summarise. */
const result_set *store_results(const store *folder);

/* Merges `seen` into run.json, and flushes the rows to the disk, which takes milliseconds. Call
 * at the end, and every few seconds between runs. */
bool store_checkpoint(store *folder, const conditions *seen, GError **error);

#endif
