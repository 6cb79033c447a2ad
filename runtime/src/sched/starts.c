#include "sched/starts.h"

#include "sched/victims.h"

#include <stdlib.h>

enum {
    MOST_STOLEN = 64
};

#define RELUCTANCE (2 * HEIST_MILLISECOND)

/* `searching` and the list's length are seq_cst: the target sees the job, or we see it search.
 * While it is busy, some other worker must know of the job. */
static void give(heist_worker *target, heist_future *job, heist_worker *self)
{
    heist_fifo_put(&target->fibers->starts, &job->link);
    if (atomic_load_explicit(&target->fibers->searching, memory_order_seq_cst))
        heist_waiter_wake(&target->waiter, HEIST_POKED);
    else
        heist_crew_announce(target->place.pool, self);
}

static heist_status secure_memory(heist_future *job, const heist_start_options *options,
                                  heist_worker *self)
{
    if (options->compact) {
        if (options->stack_size > job->pool->stack_size)
            return HEIST_INVALID;
        job->compact = malloc(sizeof *job->compact);
        return job->compact ? HEIST_OK : HEIST_NO_MEMORY;
    }
    job->stack_class = heist_stack_class(options->stack_size);
    bool promised = self ? heist_stacks_promise(&self->fibers->stacks[job->stack_class])
                         : heist_depot_promise(&job->pool->depots[job->stack_class], 1) != 0;
    return promised ? HEIST_OK : HEIST_NO_STACK;
}

static heist_worker *next_in_turn(heist_pool *pool)
{
    _Atomic(unsigned) *turn = &pool->workers[0].fibers->outside_starts;
    return &pool->workers[atomic_fetch_add_explicit(turn, 1, memory_order_relaxed) %
                          pool->worker_count];
}

heist_status heist_starts_add(heist_future *job, const heist_start_options *options)
{
    heist_worker *self = heist_worker_in(job->pool);
    heist_status status = secure_memory(job, options, self);
    if (status == HEIST_OK)
        give(self ? self : next_in_turn(job->pool), job, self);
    return status;
}

/* Another worker that carries less than this one, or NULL. It asks one each time, in turn. */
static heist_worker *relief_for(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    size_t own = atomic_load_explicit(&self->fibers->activities, memory_order_relaxed);
    if (!own || pool->worker_count == 1)
        return NULL;
    unsigned step = 1 + self->fibers->next_relief++ % (pool->worker_count - 1);
    heist_worker *other = &pool->workers[(self->place.index + step) % pool->worker_count];
    size_t load = atomic_load_explicit(&other->fibers->activities, memory_order_relaxed);
    return load < own && load + heist_fifo_length(&other->fibers->starts) < own ? other : NULL;
}

heist_future *heist_starts_take(heist_worker *self)
{
    for (heist_future *job; (job = heist_job_of(heist_fifo_take(&self->fibers->starts)));) {
        heist_worker *other = relief_for(self);
        if (!other)
            return job;
        give(other, job, self);
    }
    return NULL;
}

static bool is_behind(heist_fiber_worker *worker)
{
    return heist_fifo_length(&worker->starts) &&
           !atomic_load_explicit(&worker->searching, memory_order_seq_cst);
}

static heist_list take_half(heist_fifo *starts)
{
    heist_list taken = {NULL, NULL};
    heist_lock_acquire(&starts->lock);
    size_t count = (heist_fifo_length(starts) + 1) / 2;
    for (size_t i = 0; i < count && i < MOST_STOLEN; i++) {
        heist_link *link = starts->items.first;
        heist_fifo_remove(starts, link);
        heist_list_append(&taken, link);
    }
    heist_lock_release(&starts->lock);
    return taken;
}

/* A worker that already carries more holds back for a while. The other may only have lost its
 * processor for a moment, and the imbalance would last as long as the activities. */
static bool should_relieve(heist_fiber_worker *self, heist_fiber_worker *other)
{
    if (atomic_load_explicit(&self->activities, memory_order_relaxed) <=
        atomic_load_explicit(&other->activities, memory_order_relaxed))
        return true;
    heist_time now = heist_now();
    if (!self->holding_back_since)
        self->holding_back_since = now;
    if (now - self->holding_back_since >= RELUCTANCE)
        return true;
    sched_yield();
    return false;
}

heist_future *heist_starts_steal(heist_worker *self)
{
    heist_victims victims = heist_victims_of(self);
    bool any_behind = false;
    for (heist_worker *victim; (victim = heist_victims_next(&victims));) {
        if (!is_behind(victim->fibers))
            continue;
        any_behind = true;
        if (!should_relieve(self->fibers, victim->fibers))
            continue;
        heist_list taken = take_half(&victim->fibers->starts);
        heist_future *first = heist_job_of(heist_list_take(&taken));
        for (heist_link *link; (link = heist_list_take(&taken));)
            heist_fifo_put(&self->fibers->starts, link);
        if (first)
            return first;
    }
    if (!any_behind)
        self->fibers->holding_back_since = 0;
    return NULL;
}

bool heist_starts_waiting(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    for (unsigned i = 0; i < pool->worker_count; i++)
        if (is_behind(pool->workers[i].fibers))
            return true;
    return heist_fifo_length(&self->fibers->starts) != 0;
}
