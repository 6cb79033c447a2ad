/* A thread's time, less what other programs took from it. Linux counts how long each thread was
 * ready but had no processor, in /proc/PID/task/TID/schedstat. */
#ifndef HARNESS_PROFILE_THREAD_TIME_H
#define HARNESS_PROFILE_THREAD_TIME_H

#include <heist/base.h>
#include <sys/types.h>

/* A clock for the calling thread that stands still while it waits for a processor. Where the
 * kernel does not say, it is the ordinary clock. */
heist_time undisturbed_now(void);

typedef struct thread_times {
    heist_time running, ready;
} thread_times;

/* Of a thread of this process, and up to date only if it sleeps. All 0 if they are not known. */
thread_times thread_times_of(pid_t thread);

#endif
