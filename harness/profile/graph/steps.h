/* A graph as plain forks and joins, for the analyses that follow it through time. Each fan becomes
 * a row of equal pieces, about as many as could run at once. */
#ifndef HARNESS_PROFILE_STEPS_H
#define HARNESS_PROFILE_STEPS_H

#include "profile/graph/graph.h"

typedef struct step {
    node_kind kind; /* never NODE_FAN */
    double work;    /* seconds that the running task computes first */
    double hidden;  /* merged forks within that work */
    /* Of a fork: its child's NODE_END, its NODE_JOIN, and for how many of its parent's forks it
     * stands. Of a join: `first` to `end` hold all that it waits for. */
    uint32_t first, end, join;
    double weight;
} step;

/* An array of `step`, from a valid graph. */
GArray *steps_of(const GArray *graph);

static inline step *step_at(const GArray *steps, size_t index)
{
    return &g_array_index(steps, step, index);
}

#endif
