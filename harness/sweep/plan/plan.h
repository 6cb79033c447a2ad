/* From experiments to cells. All bad input is found here, before anything is measured. */
#ifndef HARNESS_SWEEP_PLAN_H
#define HARNESS_SWEEP_PLAN_H

#include "sweep/plan/cell.h"

/* What is measured where --scheduler and --threads are not given. */
typedef enum plan_defaults {
    PLAN_ONE_SETTING,     /* `stealing` on `max` threads */
    PLAN_ALL_SETTINGS,    /* `plain` and every scheduler that suits, on 1, 2, 4 ... `max` threads */
    PLAN_WITH_THRESHOLDS, /* these, and without --threshold a ladder from 1 up to the size */
} plan_defaults;

typedef struct plan {
    GPtrArray *cells;     /* plan_cell *, each once, in the order asked for; never empty */
    unsigned cells_asked; /* counting those that were asked for twice */
    sweep_options options;
    GHashTable *sources; /* a workload, "workload/command" or a program of that -> its identity */
    GPtrArray *notes;    /* char *: options that have no effect */
    /* What the cells point into. */
    GHashTable *subjects; /* by file or name */
    GPtrArray *contenders;
    GStringChunk *text;
} plan;

/* Plug-ins are compiled, and asked what they declare in processes from `processes`. */
plan *plan_new(const GPtrArray *experiments, plan_defaults defaults, launcher *processes,
               GError **error);
void plan_free(plan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan, plan_free)

#endif
