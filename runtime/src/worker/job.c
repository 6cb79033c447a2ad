#include "worker/job.h"

#include "os/sanitizers.h"
#include "worker/crew.h"

#include <stdlib.h>

/* Past a handful, malloc and free take a lock each, which is half the cost of a short job. So a
 * worker keeps the jobs that it frees, but not where that would hide a use after free. */
#define MOST_SPARES (HEIST_ASAN ? 0U : 1024U)

static heist_worker *current_worker(void)
{
    return heist_current_place ? heist_current_place->worker : NULL;
}

static heist_future *take_spare(heist_worker *worker)
{
    heist_future *spare = heist_job_of(worker->spare_jobs);
    worker->spare_jobs = spare->link.next;
    worker->spare_job_count--;
    return spare;
}

heist_future *heist_job_new(heist_pool *pool, heist_job *job, void *arg, bool watched)
{
    heist_worker *self = current_worker();
    heist_future *made = self && self->spare_jobs ? take_spare(self) : malloc(sizeof *made);
    if (made)
        *made = (heist_future){.state = watched ? 0 : HEIST_JOB_RELEASED,
                               .job = job,
                               .arg = arg,
                               .pool = pool,
                               .generation = pool->generation,
                               .watched = watched};
    return made;
}

static void recycle(heist_future *job)
{
    heist_worker *self = current_worker();
    if (!self || self->spare_job_count == MOST_SPARES) {
        free(job);
        return;
    }
    job->link.next = self->spare_jobs;
    self->spare_jobs = &job->link;
    self->spare_job_count++;
}

void heist_job_free_spares(heist_worker *worker)
{
    while (worker->spare_jobs)
        free(take_spare(worker));
}

/* Release and acquire between the two holders: the other's accesses precede the free. */
static void let_go(heist_future *job, uint32_t own, uint32_t other)
{
    if (atomic_load_explicit(&job->state, memory_order_acquire) & other ||
        atomic_fetch_or_explicit(&job->state, own, memory_order_acq_rel) & other)
        recycle(job);
}

void heist_job_release(heist_future *job)
{
    let_go(job, HEIST_JOB_RELEASED, HEIST_JOB_DEALT_WITH);
}

static bool claim(heist_future *job)
{
    return !(atomic_fetch_or_explicit(&job->state, HEIST_JOB_CLAIMED, memory_order_relaxed) &
             HEIST_JOB_CLAIMED);
}

/* The partner of heist_job_has_ended and heist_job_ask_for_signal. */
static void end(heist_future *job, heist_status status)
{
    job->status = status;
    if (atomic_fetch_or_explicit(&job->state, HEIST_JOB_ENDED, memory_order_acq_rel) &
        HEIST_JOB_AWAITED) {
        heist_lock_acquire(&job->lock);
        heist_woken woken = heist_waitlist_take(&job->waiters, SIZE_MAX);
        heist_lock_release(&job->lock);
        heist_woken_wake(woken);
    }
}

/* Ends a job well and lets go of it in one step, if its future is held and nobody waits yet. */
static bool end_unawaited(heist_future *job)
{
    uint32_t claimed = HEIST_JOB_CLAIMED;
    return atomic_compare_exchange_strong_explicit(
        &job->state, &claimed, HEIST_JOB_CLAIMED | HEIST_JOB_ENDED | HEIST_JOB_DEALT_WITH,
        memory_order_release, memory_order_relaxed);
}

bool heist_job_abandon(heist_future *job, heist_status why)
{
    if (!claim(job))
        return false;
    end(job, why);
    return true;
}

/* A job is the top of a tree of its own, even when a waiting task runs it. */
static int64_t call(heist_future *job, heist_place *place, heist_worker *self)
{
    if (!self)
        return job->job(&place->ctx, job->arg);
    heist_strand outer = self->strand;
    self->strand = (heist_strand){NULL, NULL};
    heist_meter_trace(&self->meter, HEIST_EVENT_BEGIN, (uintptr_t)job);
    int64_t result = job->job(&place->ctx, job->arg);
    heist_meter_trace(&self->meter, HEIST_EVENT_END, (uintptr_t)job);
    self->strand = outer;
    return result;
}

static void deal_with(heist_future *job, heist_place *place, heist_worker *self)
{
    if (heist_ledger_cancelling(&place->pool->ledger)) {
        heist_job_abandon(job, HEIST_CANCELLED);
    } else if (!job->watched) { /* nobody can cancel it, or wait for it */
        call(job, place, self);
    } else if (claim(job)) {
        job->result = call(job, place, self);
        if (end_unawaited(job))
            return;
        end(job, HEIST_OK);
    }
    let_go(job, HEIST_JOB_DEALT_WITH, HEIST_JOB_RELEASED);
}

void heist_job_run(heist_future *job, heist_place *place, heist_worker *self)
{
    deal_with(job, place, self);
    if (self)
        heist_ledger_end(place->pool, self);
}
