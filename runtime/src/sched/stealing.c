/* `stealing`: a deque per worker, with forks recorded on demand. */
#include "sched/blocking.h"
#include "sched/demand.h"
#include "sched/deques.h"
#include "worker/activity.h"

enum {
    LEAN_STOCK = 2,
    UNSTOLEN_UNTIL_LEAN = 64
};

/* Keeping up a stock of k in a tree of depth d records about d^k / k! forks. For a job of under a
 * millisecond that is most of its time, so a worker from which nobody steals keeps fewer. */
static int32_t stock_of(const heist_worker *self)
{
    return self->unstolen < UNSTOLEN_UNTIL_LEAN ? HEIST_FORKS_IN_STOCK : LEAN_STOCK;
}

/* Workers that cannot get a processor stay idle without stealing. So where there are such, an empty
 * deque is no reason for a new allowance once the last has gone unused. */
static bool deserves_allowance(const heist_worker *self, int32_t waiting)
{
    const heist_pool *pool = self->place.pool;
    return !self->unstolen || (waiting <= 0 && (pool->worker_count <= pool->processors ||
                                                self->unstolen < UNSTOLEN_UNTIL_LEAN));
}

/* A few waiting forks are enough for a tree, where the oldest is the largest. A flat loop needs
 * one for every idle worker, so while any is idle, an allowance of forks is recorded past the
 * stock. Each steal renews it. */
static bool admit(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    int32_t waiting = heist_deque_size(&self->deque);
    uint32_t top = atomic_load_explicit(&self->deque.top, memory_order_relaxed);
    if (top != self->seen_top) {
        self->seen_top = top;
        self->unstolen = 0;
    }
    if (deserves_allowance(self, waiting))
        self->allowance = 64 + 4 * pool->worker_count;
    if (waiting >= stock_of(self)) {
        if (!self->allowance || !heist_idle_counts(&pool->idle)) {
            heist_demand_withdraw(&self->place.wanted, &self->deque, stock_of(self));
            return false;
        }
        self->allowance--;
    }
    self->unstolen += self->unstolen < UNSTOLEN_UNTIL_LEAN;
    return true;
}

static bool reclaim(heist_worker *self, heist_record *record)
{
    bool reclaimed = heist_deque_reclaim(&self->deque, record);
    heist_demand_review(&self->place.wanted, &self->deque, stock_of(self));
    return reclaimed;
}

static heist_record *pop(heist_worker *self, uint64_t since, const heist_scope *parent)
{
    heist_record *record = heist_deque_pop(&self->deque, since, parent);
    heist_demand_review(&self->place.wanted, &self->deque, stock_of(self));
    return record;
}

static heist_record *steal(heist_worker *self, heist_worker *victim, const heist_scope *within,
                           bool patient)
{
    if (heist_deque_size(&victim->deque) <= 0)
        return NULL;
    heist_record *record = heist_deques_steal(self, victim, within, patient);
    /* A thief that found only holes has made the deque shorter too. */
    if (record || heist_deque_size(&victim->deque) < HEIST_FORKS_IN_STOCK)
        heist_demand_raise(&victim->place.wanted);
    return record;
}

const heist_sched heist_stealing_sched = {
    .name = "stealing",
    .records_forks = true,
    .admit = admit,
    .reclaim = reclaim,
    .pop = pop,
    .steal = steal,
    .await = heist_blocking_await,
    .work = heist_blocking_work,
    .look = heist_deques_look,
    .rest = heist_blocking_rest,
    .start = heist_activity_start,
};
