/* For tests of the profiler: programs that only send the events of a run under `serial`, on a
 * clock that moves when they say so. */
#ifndef HEIST_TESTS_SCRIPTED_H
#define HEIST_TESTS_SCRIPTED_H

#include "profile/graph/graph.h"

#include <heist/trace.h>

/* It is run more than once, and must do the same each time. */
typedef void script(int64_t argument);

typedef struct script_options {
    unsigned kept, breaks;
    bool driven;
    heist_time reading; /* what each reading of the clock takes */
} script_options;

#define KEEP_ALL ((script_options){GRAPH_KEPT_TASKS, GRAPH_KEPT_TASKS, false, 0})

/* Surveys and records the program as the root, as the profiler does. */
GArray *script_record(script *program, int64_t argument, script_options options);

void script_work(heist_time length);
void script_event(heist_event event, uintptr_t id);

/* A name for a fork or a group, which this run has not used. */
uintptr_t script_id(void);

/* Forks `child` under a new name, which it returns; or into a group. */
uintptr_t script_fork(script *child, int64_t argument);
void script_group_fork(uintptr_t group, script *child, int64_t argument);
void script_join(uintptr_t id);

/* Leaves of `length` each: as a binary tree, or forked into one group from a loop. */
void script_tree(int64_t leaves, heist_time length);
void script_flat(int64_t leaves, heist_time length);

#endif
