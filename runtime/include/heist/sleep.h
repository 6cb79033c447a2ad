/* Giving up the processor, from a plain thread, a task or a fiber. */
#ifndef HEIST_SLEEP_H
#define HEIST_SLEEP_H

#include <heist/base.h>

/* Parks a fiber and blocks anything else. Never returns HEIST_OK early; HEIST_CANCELLED if the
 * caller's pool is cancelling. */
HEIST_API heist_status heist_sleep(heist_time duration);
HEIST_API heist_status heist_sleep_until(heist_time deadline);

/* Lets the worker's other fibers and waiting work run, or, on a thread, other threads. Fibers
 * are not preempted, so one that computes for long calls this now and then. */
HEIST_API void heist_yield(void);

#endif
