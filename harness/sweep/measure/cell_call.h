/* Runs a function on a cell's workload, loaded in a fresh process. */
#ifndef HARNESS_SWEEP_CELL_CALL_H
#define HARNESS_SWEEP_CELL_CALL_H

#include "sweep/plan/cell.h"
#include "workloads/support/trial.h"

/* The cell, as that process sees it. */
typedef struct loaded_cell {
    const heist_workload *workload;
    trial_settings settings;
    bool plain;              /* there is to be no pool */
    heist_pool_options pool; /* with the topology, already loaded */
    int64_t warmup;
} loaded_cell;

/* What it returns is the outcome's `reply`. The process ends right after, so it need not free. */
typedef GVariant *cell_function(const loaded_cell *cell, GVariant *extra);

/* For a cell of a built-in or a plug-in, under its time-out. `extra` may be NULL; the function then
 * gets an empty tuple. Otherwise as launcher_call. */
bool cell_call(launcher *processes, const plan_cell *cell, cell_function *function, GVariant *extra,
               child_outcome *outcome, GError **error);

/* A cell's settings for trial_new, on their way to a child and back out. The text is borrowed. */
#define CELL_SETTINGS_TYPE "(xxus)"
GVariant *cell_settings_pack(const plan_cell *cell);
trial_settings cell_settings_unpack(GVariant *packed);

#endif
