#include "worker/crew.h"

#include "park/completion.h"

HEIST_THREAD_LOCAL heist_place *heist_current_place;

void heist_crew_wake(heist_pool *pool, heist_worker *self, unsigned searchers)
{
    for (unsigned woken = heist_idle_wake(&pool->idle, searchers); self && woken; woken--)
        heist_meter_count(&self->meter.wakeups);
}

/* Joiners are workers, never fibers, so one that has left its join is still safe to poke. */
void heist_crew_wake_joiner(heist_worker *self, heist_scope *scope)
{
    for (; scope; scope = scope->parent) {
        uintptr_t waiting = atomic_load_explicit(&scope->completion, memory_order_seq_cst);
        heist_waiter *joiner = (heist_waiter *)waiting;
        if (waiting > HEIST_COMPLETE &&
            !(atomic_load_explicit(&joiner->word, memory_order_relaxed) & HEIST_POKED)) {
            heist_waiter_wake(joiner, HEIST_POKED);
            heist_meter_count(&self->meter.wakeups);
            return;
        }
    }
}

void heist_crew_wake_for_fork(heist_worker *self, heist_scope *scope, uint64_t counts)
{
    if (heist_idle_count(counts, HEIST_SLEEPER))
        heist_crew_wake(self->place.pool, self, 1);
    else
        heist_crew_wake_joiner(self, scope);
}

void heist_crew_poke_all(heist_pool *pool)
{
    for (unsigned i = 0; i < pool->worker_count; i++)
        heist_waiter_wake(&pool->workers[i].waiter, HEIST_POKED);
}
