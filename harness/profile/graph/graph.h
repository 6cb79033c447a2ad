/* The fork-join graph of one run, in depth-first order and of a bounded size. The largest tasks
 * are kept one by one. Each row of other forks is merged into a fan, with all that they fork. */
#ifndef HARNESS_PROFILE_GRAPH_H
#define HARNESS_PROFILE_GRAPH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define GRAPH_KEPT_TASKS 16384

typedef struct lapse {
    double seconds;
    double tare; /* how much of that the tracer is expected to have taken */
} lapse;

typedef enum node_kind {
    NODE_FORK, /* the child's nodes follow, up to its NODE_END */
    NODE_END,  /* the last node is that of the root */
    NODE_JOIN,
    NODE_FAN,
} node_kind;

typedef struct graph_fan {
    uint64_t children; /* forked by the running task itself */
    uint64_t tasks;    /* those and their descendants */
    lapse work;        /* of these tasks */
    lapse own;         /* the running task's work meanwhile */
    lapse lead;        /* the longest path to where the running task goes on */
    lapse span;        /* the longest path through all of it */
} graph_fan;

typedef struct graph_node {
    node_kind kind;
    /* The NODE_JOIN that waits for this fork or fan. A fan that waits for itself names itself. */
    uint32_t join;
    lapse before; /* the running task's work since its last node */
    graph_fan fan;
} graph_node;

typedef struct graph_totals {
    lapse work;
    double span;
    uint64_t tasks; /* without the root */
    uint64_t merged;
} graph_totals;

/* A graph is a GArray of graph_node. */
static inline graph_node *graph_at(const GArray *graph, size_t index)
{
    return &g_array_index(graph, graph_node, index);
}

static inline lapse lapse_sum(lapse a, lapse b)
{
    return (lapse){a.seconds + b.seconds, a.tare + b.tare};
}

/* Whether nodes that came from another process are safe to walk. */
bool graph_is_valid(const GArray *graph);

graph_totals graph_total(const GArray *graph);

/* Averages one more recording into `blend`, which holds `count` so far. A time far above another
 * of the same stretch was disturbed, and is dropped. False if the two differ in shape. */
bool graph_blend(GArray *blend, unsigned count, const GArray *another);

/* Takes the tracer's cost out, so that the work adds up to the `untraced` seconds. Returns false
 * if the tasks were too short to time, and got equal shares. */
bool graph_remove_tare(GArray *graph, double untraced);

#endif
