/* Jobs and their futures. Every function here may be called from a plain thread, a task or a
 * fiber. A job's `arg` must live until its future is done. */
#ifndef HEIST_FUTURE_H
#define HEIST_FUTURE_H

#include <heist/base.h>

typedef struct heist_future heist_future;

/* Runs `job` once on a worker, never inside this call. Jobs begin in the order submitted.
 * `future` may be NULL; otherwise the caller gives it back with heist_future_release. */
HEIST_API heist_status heist_submit(heist_pool *pool, heist_job *job, void *arg,
                                    heist_future **future);

/* All zero gives the defaults. */
typedef struct heist_start_options {
    size_t stack_size; /* 0: 64 KiB. At most 1 GiB. */
    /* Under `fibers`, run on a shared stack and keep only the live bytes while parked. Nobody
     * may then use a pointer into its stack while it waits, and its forks are plain calls. */
    bool compact;
} heist_start_options;

/* Runs `job` as an activity, which makes progress alongside everything else whatever the worker
 * count: a fiber under `fibers`, otherwise a thread of its own, whose forks are plain calls.
 * `options` and `future` may be NULL. */
HEIST_API heist_status heist_start(heist_pool *pool, heist_job *job, void *arg,
                                   const heist_start_options *options, heist_future **future);

/* Waits for the job, and stores what it returned in `result`, which may be NULL. Any number of
 * callers may wait, any number of times. A job that never ran gives the reason: HEIST_CANCELLED,
 * or HEIST_NO_STACK. A worker that waits with no deadline for a job of its own pool that has not
 * begun runs it itself, so one worker is always enough. */
HEIST_API heist_status heist_future_wait(heist_future *future, int64_t *result);
HEIST_API heist_status heist_future_wait_until(heist_future *future, int64_t *result,
                                               heist_time deadline);

/* As heist_future_wait if the job has ended; otherwise HEIST_BUSY. */
HEIST_API heist_status heist_future_poll(heist_future *future, int64_t *result);

/* Keeps the job from running, or returns HEIST_TOO_LATE if it has begun. */
HEIST_API heist_status heist_future_cancel(heist_future *future);

/* Gives up the handle; the job is not affected. NULL is fine. */
HEIST_API void heist_future_release(heist_future *future);

/* Submits `job` and waits for it. It returns only once the job has ended or will never run, so
 * `arg` may point into the caller's stack. `result` may be NULL. */
HEIST_API heist_status heist_invoke(heist_pool *pool, heist_job *job, void *arg, int64_t *result);

typedef struct heist_call {
    heist_job *job;
    void *arg;
    int64_t result;      /* set if `status` is HEIST_OK */
    heist_status status; /* set by heist_invoke_all */
} heist_call;

/* Submits all `count` calls and waits for them. Those that have not begun by the deadline get
 * HEIST_TIMED_OUT and never run; those that have are waited for. Returns the first status that
 * is not HEIST_OK. */
HEIST_API heist_status heist_invoke_all(heist_pool *pool, heist_call *calls, size_t count);
HEIST_API heist_status heist_invoke_all_until(heist_pool *pool, heist_call *calls, size_t count,
                                              heist_time deadline);

#endif
