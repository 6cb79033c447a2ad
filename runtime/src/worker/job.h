/* A submitted or started job, which is also its future. */
#ifndef HEIST_WORKER_JOB_H
#define HEIST_WORKER_JOB_H

#include "park/waitlist.h"
#include "worker/worker.h"

#include <heist/future.h>

/* The bits of a job's state. Each is set once. */
enum {
    HEIST_JOB_CLAIMED = 1,
    HEIST_JOB_ENDED = 2,
    HEIST_JOB_AWAITED = 4,    /* whoever ends it has to look at `waiters` */
    HEIST_JOB_DEALT_WITH = 8, /* by the pool */
    HEIST_JOB_RELEASED = 16,  /* by the user. The second of these two frees it. */
};

struct heist_future {
    _Atomic(uint32_t) state;
    heist_lock lock;     /* over `waiters` */
    heist_status status; /* this and `result` are written by whoever claims the job */
    int64_t result;
    heist_waitlist waiters;
    heist_link link; /* in the queue where it waits */
    heist_job *job;
    void *arg;
    heist_pool *pool; /* it lives at least until the job has ended */
    unsigned generation;
    bool submitted;      /* as opposed to started */
    bool watched;        /* the user has its future */
    uint8_t stack_class; /* these two for an activity under `fibers` */
    struct heist_task_fiber *compact;
};

/* NULL without memory. */
heist_future *heist_job_new(heist_pool *pool, heist_job *job, void *arg, bool watched);

/* For the user's hold on it. */
void heist_job_release(heist_future *job);

/* Frees the memory that an ended worker kept for jobs. */
void heist_job_free_spares(heist_worker *worker);

static inline heist_future *heist_job_of(heist_link *link)
{
    return link ? HEIST_OWNER(heist_future, link, link) : NULL;
}

/* Acquire pairs with the setting of HEIST_JOB_ENDED, for the result. */
static inline bool heist_job_has_ended(heist_future *job)
{
    return atomic_load_explicit(&job->state, memory_order_acquire) & HEIST_JOB_ENDED;
}

/* By a waiter that has listed itself. False if the job has ended, and may not have seen it.
 * Acquire is as above; release lets the one who ends the job see the list. */
static inline bool heist_job_ask_for_signal(heist_future *job)
{
    return !(atomic_fetch_or_explicit(&job->state, HEIST_JOB_AWAITED, memory_order_acq_rel) &
             HEIST_JOB_ENDED);
}

/* Ends a job that nobody has claimed, without running it. False if somebody has. */
bool heist_job_abandon(heist_future *job, heist_status why);

/* For whoever took the job from its queue: runs it unless it was abandoned or the pool is
 * cancelling, and lets go of it. `self` is NULL on an activity's own thread, which ends the
 * ledger's entry itself. */
void heist_job_run(heist_future *job, heist_place *place, heist_worker *self);

#endif
