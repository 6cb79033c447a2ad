/* Where an activity's fiber will live. It never moves once it has begun, so this is the one
 * chance to spread the load.
 *
 * An activity waits with the worker that started it, which keeps a short one cheap. A worker
 * about to begin one passes it on if another has fewer alive, so those that last end up evenly
 * spread. And an idle worker takes some from a busy one, which may be computing for long. */
#ifndef HEIST_SCHED_STARTS_H
#define HEIST_SCHED_STARTS_H

#include "sched/fiber_worker.h"

/* Secures the fiber's memory, and queues the activity. */
heist_status heist_starts_add(heist_future *job, const heist_start_options *options);

/* The next activity for this worker to begin, or NULL. */
heist_future *heist_starts_take(heist_worker *self);

/* Moves some of a busy worker's activities here, and returns the first; or NULL. */
heist_future *heist_starts_steal(heist_worker *self);

/* Whether one of the two calls above would find any. */
bool heist_starts_waiting(heist_worker *self);

#endif
