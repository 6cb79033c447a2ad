#include "worker/job.h"

#include "worker/crew.h"

#include <stdlib.h>

heist_future *heist_job_new(heist_pool *pool, heist_job *job, void *arg, bool watched)
{
    heist_future *made = malloc(sizeof *made);
    if (made)
        *made = (heist_future){.holders = watched ? 2 : 1,
                               .job = job,
                               .arg = arg,
                               .pool = pool,
                               .generation = pool->generation,
                               .watched = watched};
    return made;
}

/* Release and acquire between the two holders: the other's accesses precede the free. */
void heist_job_drop(heist_future *job)
{
    if (atomic_load_explicit(&job->holders, memory_order_acquire) == 1 ||
        atomic_fetch_sub_explicit(&job->holders, 1, memory_order_acq_rel) == 1)
        free(job);
}

static bool claim(heist_future *job)
{
    uint32_t waiting = HEIST_JOB_WAITING;
    return atomic_compare_exchange_strong_explicit(&job->state, &waiting, HEIST_JOB_CLAIMED,
                                                   memory_order_relaxed, memory_order_relaxed);
}

static void end(heist_future *job, heist_status status)
{
    job->status = status;
    atomic_store_explicit(&job->state, HEIST_JOB_ENDED, memory_order_seq_cst);
    if (heist_waitlist_occupied(&job->waiters)) {
        heist_lock_acquire(&job->lock);
        heist_woken woken = heist_waitlist_take(&job->waiters, SIZE_MAX);
        heist_lock_release(&job->lock);
        heist_woken_wake(woken);
    }
}

bool heist_job_abandon(heist_future *job, heist_status why)
{
    if (!claim(job))
        return false;
    end(job, why);
    return true;
}

/* A job is the top of a tree of its own, even when a waiting task runs it. */
static int64_t call_on_worker(heist_future *job, heist_place *place, heist_worker *self)
{
    heist_strand outer = self->strand;
    self->strand = (heist_strand){NULL, NULL};
    heist_meter_trace(&self->meter, HEIST_EVENT_BEGIN, (uintptr_t)job);
    int64_t result = job->job(&place->ctx, job->arg);
    heist_meter_trace(&self->meter, HEIST_EVENT_END, (uintptr_t)job);
    self->strand = outer;
    return result;
}

void heist_job_run(heist_future *job, heist_place *place, heist_worker *self)
{
    if (heist_ledger_cancelling(&place->pool->ledger)) {
        heist_job_abandon(job, HEIST_CANCELLED);
    } else if (claim(job)) {
        job->result = self ? call_on_worker(job, place, self) : job->job(&place->ctx, job->arg);
        end(job, HEIST_OK);
    }
    heist_job_drop(job);
    if (self)
        heist_ledger_end(place->pool, self);
}
