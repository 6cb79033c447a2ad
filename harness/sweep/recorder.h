/* Where a sweep's rows go: into a folder or only into memory, with the conditions meanwhile. */
#ifndef HARNESS_SWEEP_RECORDER_H
#define HARNESS_SWEEP_RECORDER_H

#include "results/set.h"
#include "sweep/process/launcher.h"

typedef struct recorder recorder;

/* Both take `run`. With `print_csv`, each row goes to stdout as it comes. */
recorder *recorder_in_memory(manifest *run, const launcher *processes, bool print_csv);
recorder *recorder_in_folder(const char *folder, manifest *run, const launcher *processes,
                             GError **error);
void recorder_free(recorder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(recorder, recorder_free)

/* Whether the folder has this row. */
bool recorder_has(const recorder *self, const cell_key *cell, unsigned round);

bool recorder_add(recorder *self, const result_row *row, GError **error);

/* Records the conditions, and flushes a folder. Call it after the last row. */
bool recorder_checkpoint(recorder *self, GError **error);

/* All rows, those of earlier sweeps too. */
const result_set *recorder_results(const recorder *self);

bool recorder_prints(const recorder *self);

#endif
