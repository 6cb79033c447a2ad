/* A workload on a pool, in a process of the profiler's; and the call that starts such a process. */
#ifndef HARNESS_PROFILE_SESSION_H
#define HARNESS_PROFILE_SESSION_H

#include "sweep/measure/cell_call.h"

#include <heist/trace.h>

typedef struct session {
    heist_trial *trial;
    heist_pool *pool;
} session;

/* These end the process, with the reason on stderr, once the trial has gone wrong. */
session session_open(const loaded_cell *cell, const heist_tracer *tracer);
void session_reset(session *self);
void session_close(session *self);

/* Calls `function`, which repeats the work, and so has `runs` times the cell's time-out. Its reply
 * must have this `type`, and is valid until the next call. NULL after a fault. */
GVariant *session_call(launcher *processes, const plan_cell *cell, cell_function *function,
                       unsigned runs, const char *type, GError **error);

/* The reply of any of the profiler's processes, or its fault. */
GVariant *session_reply(const child_outcome *outcome, double timeout, const char *type,
                        GError **error);

/* An array of plain structures as "ay", and back. Packing frees it. */
GVariant *array_pack(GArray *array);
GArray *array_unpack(GVariant *bytes, unsigned element_size);

#endif
