#include "sched/search.h"

#include "sched/victims.h"

/* About what it costs to sleep and be woken. */
#define SPIN_TIME (50 * HEIST_MICROSECOND)
#define PATIENCE (4 * HEIST_MICROSECOND)

heist_spin heist_spin_begin(const heist_worker *self, heist_time now, unsigned searchers)
{
    const heist_pool *pool = self->place.pool;
    bool crowded = pool->processors == 1 || self->waiter.beside_waker ||
                   (pool->worker_count > pool->processors && 2 * searchers > pool->processors);
    return (heist_spin){
        .start = now, .limit = now + SPIN_TIME, .patient = crowded, .over = crowded};
}

bool heist_spin_again(heist_spin *spin)
{
    if (spin->over)
        return false;
    heist_cpu_relax();
    heist_time now = heist_now();
    spin->patient = now - spin->start >= PATIENCE;
    spin->over = now >= spin->limit;
    return true;
}

static bool sees_work(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    if (heist_fifo_length(&pool->jobs))
        return true;
    for (unsigned i = 0; i < pool->worker_count; i++)
        if (heist_deque_size(&pool->workers[i].deque) > 0)
            return true;
    return self->sched->sees_more && self->sched->sees_more(self);
}

static void sleep_unless_needed(heist_worker *self)
{
    heist_idle *idle = &self->place.pool->idle;
    heist_idle_lie_down(idle, &self->sleeper);
    if (!sees_work(self)) {
        heist_meter_count(&self->meter.sleeps);
        heist_meter_enter(&self->meter, HEIST_EVENT_ASLEEP);
        self->sched->rest(self);
        heist_meter_enter(&self->meter, HEIST_EVENT_SEARCHING);
    }
    heist_idle_get_up(idle, &self->sleeper);
}

/* Whoever published work while we searched woke nobody, so the last searcher does. It wakes two,
 * and so does each that has slept and finds work, so that a large pool comes awake as a tree. */
static void stop_searching(heist_worker *self, bool has_slept)
{
    heist_pool *pool = self->place.pool;
    uint64_t counts = heist_idle_remove(&pool->idle, HEIST_SEARCHER);
    unsigned searchers = heist_idle_count(counts, HEIST_SEARCHER);
    if ((has_slept || !searchers) && heist_idle_count(counts, HEIST_SLEEPER) && sees_work(self))
        heist_crew_wake(pool, self, searchers + 2);
    heist_meter_enter(&self->meter, HEIST_EVENT_BUSY);
}

bool heist_search(heist_worker *self, heist_work *work)
{
    heist_pool *pool = self->place.pool;
    uint64_t counts = heist_idle_add(&pool->idle, HEIST_SEARCHER);
    heist_time now = heist_meter_enter(&self->meter, HEIST_EVENT_SEARCHING);
    for (bool has_slept = false; !heist_ledger_settle(pool); has_slept = true) {
        heist_note_locality(self);
        heist_spin spin = heist_spin_begin(self, now, heist_idle_count(counts, HEIST_SEARCHER));
        do {
            if (self->sched->look(self, work, spin.patient)) {
                stop_searching(self, has_slept);
                return true;
            }
        } while (heist_spin_again(&spin));
        sleep_unless_needed(self);
        counts = heist_idle_counts(&pool->idle);
        now = heist_now();
    }
    return false;
}
