/* A thread's time, less what other programs took from it. Linux counts how long each thread was
 * ready but had no processor, in /proc/PID/task/TID/schedstat. */
#ifndef HARNESS_PROFILE_THREAD_TIME_H
#define HARNESS_PROFILE_THREAD_TIME_H

#include <heist/base.h>
#include <sys/types.h>

/* A clock for the calling thread that stands still while it waits for a processor. Where the
 * kernel does not say, it is the ordinary clock. */
heist_time undisturbed_now(void);

/* For how long a thread of this process has run or been ready to; -1 if that is not known. */
heist_time thread_runnable_time(pid_t thread);

#endif
