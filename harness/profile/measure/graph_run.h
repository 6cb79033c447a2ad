/* A workload's graph, from runs under `serial` in fresh processes: some untraced, for the amount of
 * work, and some traced, for where in the graph it lies. */
#ifndef HARNESS_PROFILE_GRAPH_RUN_H
#define HARNESS_PROFILE_GRAPH_RUN_H

#include "profile/graph/graph.h"
#include "sweep/plan/cell.h"

typedef struct recorded_graph {
    GArray *graph; /* without the tracer's cost */
    uint64_t jobs;
    unsigned recordings; /* that were averaged */
    bool varies;         /* others had another shape */
    bool timed;          /* see graph_remove_tare */
} recorded_graph;

/* The least time of a few ordinary runs, without other programs' turns. The pool has one worker. */
bool untraced_measure(launcher *processes, const plan_cell *cell, double *seconds, GError **error);

/* `cell` is one of `serial`. */
bool graph_measure(launcher *processes, const plan_cell *cell, recorded_graph *result,
                   GError **error);

#endif
