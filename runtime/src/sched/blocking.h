/* The part common to the schedulers whose tasks run on the worker's own stack, where a task that
 * waits blocks its worker. */
#ifndef HEIST_SCHED_BLOCKING_H
#define HEIST_SCHED_BLOCKING_H

#include "sched/sched.h"

/* Helps with the awaited task's descendants, and with forks that the waiting task made after it.
 * Nothing else runs, so the stack stays bounded and no stranger meets the waiter's locks. */
void heist_blocking_await(heist_worker *self, heist_scope *scope, uint64_t since);

void heist_blocking_work(heist_worker *self);
void heist_blocking_rest(heist_worker *self);

#endif
