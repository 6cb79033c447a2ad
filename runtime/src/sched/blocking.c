#include "sched/blocking.h"

#include "park/completion.h"
#include "sched/run.h"
#include "sched/search.h"
#include "sched/victims.h"

/* Descendants are nearly always with the thief. Looking elsewhere disturbs strangers. */
enum {
    LOOKS_BETWEEN_FULL_SEARCHES = 8
};

static heist_record *steal_from_thief(heist_worker *self, heist_scope *scope)
{
    unsigned thief = atomic_load_explicit(&scope->thief, memory_order_relaxed);
    if (thief == HEIST_NO_WORKER || thief == self->place.index)
        return NULL;
    return self->sched->steal(self, &self->place.pool->workers[thief], scope, false);
}

/* Until the scope is complete or a descendant may have been forked. */
static heist_record *sleep_in_join(heist_worker *self, heist_scope *scope)
{
    if (!heist_completion_watch(&scope->completion, &self->waiter))
        return NULL;
    heist_idle *idle = &self->place.pool->idle;
    heist_idle_add(idle, HEIST_JOINER);
    uint32_t seen = 0;
    heist_record *record = heist_steal_from_any(self, scope, true);
    if (!record) {
        heist_meter_count(&self->meter.sleeps);
        heist_meter_enter(&self->meter, HEIST_EVENT_ASLEEP);
        seen = heist_waiter_park(&self->waiter, HEIST_NEVER);
        heist_meter_enter(&self->meter, HEIST_EVENT_SEARCHING);
    }
    heist_idle_remove(idle, HEIST_JOINER);
    heist_waiter_retract(&self->waiter, &scope->completion, (uintptr_t)&self->waiter, seen);
    return record;
}

static heist_record *spin_in_join(heist_worker *self, heist_scope *scope, heist_time now)
{
    /* A joiner is not counted among the searchers; on a crowded machine it just sleeps. */
    heist_spin spin = heist_spin_begin(self, now, self->place.pool->worker_count);
    for (unsigned looks = 1; !heist_is_complete(&scope->completion); looks++) {
        heist_record *record = looks % LOOKS_BETWEEN_FULL_SEARCHES
                                   ? steal_from_thief(self, scope)
                                   : heist_steal_from_any(self, scope, false);
        if (record || !heist_spin_again(&spin))
            return record;
    }
    return NULL;
}

/* NULL once the scope is complete. */
static heist_record *find_descendant(heist_worker *self, heist_scope *scope)
{
    heist_time now = heist_meter_enter(&self->meter, HEIST_EVENT_SEARCHING);
    heist_record *record;
    while (!(record = spin_in_join(self, scope, now)) && !heist_is_complete(&scope->completion) &&
           !(record = sleep_in_join(self, scope)))
        now = heist_now();
    heist_meter_enter(&self->meter, HEIST_EVENT_BUSY);
    return record;
}

void heist_blocking_await(heist_worker *self, heist_scope *scope, uint64_t since)
{
    while (!heist_is_complete(&scope->completion)) {
        heist_record *record = self->sched->pop(self, since, NULL);
        if (record || (record = find_descendant(self, scope)))
            heist_record_run(self, &self->place, record, since);
    }
}

void heist_blocking_work(heist_worker *self)
{
    uint64_t since = self->sched->in_order ? HEIST_ONLY_THIS_ONE : 0;
    for (heist_work work; self->sched->look(self, &work, false) || heist_search(self, &work);) {
        if (work.record)
            heist_record_run(self, &self->place, work.record, since);
        else
            heist_job_run(work.job, &self->place, self);
    }
}

void heist_blocking_rest(heist_worker *self)
{
    heist_waiter_park(&self->waiter, HEIST_NEVER);
}
