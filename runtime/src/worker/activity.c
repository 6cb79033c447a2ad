#include "worker/activity.h"

#include "worker/crew.h"

#include <stdlib.h>

typedef struct heist_activity {
    heist_place place;
    heist_waiter waiter;
    heist_thread thread;
    heist_link link;
    heist_future *job;
    heist_lock starting; /* held until `thread` has been written */
} activity;

static void bury(activity *ended)
{
    if (!ended)
        return;
    heist_lock_acquire(&ended->starting);
    heist_thread_join(&ended->thread);
    free(ended);
}

static void run(heist_thread *thread)
{
    activity *self = HEIST_OWNER(activity, thread, thread);
    heist_pool *pool = self->place.pool;
    heist_ledger *ledger = &pool->ledger;
    heist_current_place = &self->place;
    heist_current_waiter = &self->waiter;
    heist_lock_acquire(&ledger->lock);
    heist_list_append(&ledger->activities, &self->link);
    heist_lock_release(&ledger->lock);

    heist_job_run(self->job, &self->place, NULL);

    /* Each thread joins the one that ended before it, so joining the last joins them all. The
     * ledger's entry ends only once this one is in that chain. */
    heist_lock_acquire(&ledger->lock);
    heist_list_remove(&ledger->activities, &self->link);
    activity *previous = ledger->last_to_end;
    ledger->last_to_end = self;
    heist_lock_release(&ledger->lock);
    heist_ledger_end(pool, NULL);
    bury(previous);
}

heist_status heist_activity_start(heist_future *job, const heist_start_options *options)
{
    activity *made = malloc(sizeof *made);
    if (!made)
        return HEIST_NO_MEMORY;
    heist_pool *pool = job->pool;
    *made = (activity){.place = {.index = pool->worker_count, .pool = pool},
                       .waiter = {.cancelling = &pool->ledger.cancelling},
                       .job = job};
    heist_lock_acquire(&made->starting);
    heist_status status = heist_thread_start(&made->thread, run, options->stack_size,
                                             pool->pinned ? &pool->allowed : NULL);
    heist_lock_release(&made->starting);
    if (status != HEIST_OK)
        free(made);
    return status;
}

void heist_activities_poke(heist_pool *pool)
{
    heist_lock_acquire(&pool->ledger.lock);
    for (heist_link *link = pool->ledger.activities.first; link; link = link->next)
        heist_waiter_wake(&HEIST_OWNER(activity, link, link)->waiter, HEIST_POKED);
    heist_lock_release(&pool->ledger.lock);
}

void heist_activities_join(heist_pool *pool)
{
    bury(pool->ledger.last_to_end);
}
