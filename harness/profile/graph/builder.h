/* Builds a graph from what its tasks do, in depth-first order. A `key` names what a join waits
 * for: a fork or a group. */
#ifndef HARNESS_PROFILE_BUILDER_H
#define HARNESS_PROFILE_BUILDER_H

#include "profile/graph/graph.h"

typedef struct builder builder;

/* A fan ends where all of its tasks have been joined, but only `breaks` times; later fans go on
 * through their joins. The graph has at most 9 nodes for each kept task, 2 for each break, and 4.
 */
builder *builder_new(unsigned breaks);

/* The running task computes. */
void builder_work(builder *self, lapse time);

/* It forks a task that is kept, which runs until builder_end. */
void builder_fork(builder *self, uintptr_t key);
void builder_end(builder *self);

/* It forks a task that is merged, and makes `tasks` with its descendants. */
void builder_merge(builder *self, uintptr_t key, uint64_t tasks, lapse work, lapse span);

void builder_join(builder *self, uintptr_t key);

/* Joins what is left, ends the root, and frees the builder. */
GArray *builder_finish(builder *self);

#endif
