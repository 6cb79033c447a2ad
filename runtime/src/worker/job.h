/* A submitted or started job, which is also its future. */
#ifndef HEIST_WORKER_JOB_H
#define HEIST_WORKER_JOB_H

#include "park/waitlist.h"
#include "worker/worker.h"

#include <heist/future.h>

typedef enum heist_job_state {
    HEIST_JOB_WAITING,
    HEIST_JOB_CLAIMED,
    HEIST_JOB_ENDED
} heist_job_state;

struct heist_future {
    _Atomic(uint32_t) state;
    _Atomic(uint32_t) holders; /* the pool until it has dealt with the job, and the user */
    heist_lock lock;           /* over `waiters` */
    heist_status status;       /* this and `result` are written by whoever claims the job */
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
void heist_job_drop(heist_future *job);

static inline heist_future *heist_job_of(heist_link *link)
{
    return link ? HEIST_OWNER(heist_future, link, link) : NULL;
}

/* Acquire pairs with the store of HEIST_JOB_ENDED, for the result; seq_cst is for the waitlist. */
static inline bool heist_job_has_ended(heist_future *job)
{
    return atomic_load_explicit(&job->state, memory_order_seq_cst) == HEIST_JOB_ENDED;
}

/* Ends a job that nobody has claimed, without running it. False if somebody has. */
bool heist_job_abandon(heist_future *job, heist_status why);

/* For whoever took the job from its queue: runs it unless it was abandoned or the pool is
 * cancelling, and lets go of it. `self` is NULL on an activity's own thread, which ends the
 * ledger's entry itself. */
void heist_job_run(heist_future *job, heist_place *place, heist_worker *self);

#endif
