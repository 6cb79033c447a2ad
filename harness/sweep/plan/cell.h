/* A cell, with all that it takes to measure it. It points into its plan. */
#ifndef HARNESS_SWEEP_CELL_H
#define HARNESS_SWEEP_CELL_H

#include "sweep/plan/contender.h"
#include "sweep/plan/options.h"

/* A copy with other threads, threshold or size in its key can be measured as well. */
typedef struct plan_cell {
    cell_key key;
    const subject *work;
    const contender *rival;
    const char *params; /* the workload's own: the key's, less `pin=yes` */
    run_options options;
    const char *origin; /* "a.ini:3: " for its section, or "" */
} plan_cell;

/* The words of a command's cell, with its values filled in. */
GStrv cell_command(const plan_cell *cell, GError **error);

#endif
