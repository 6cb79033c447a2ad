/* What a pool's workers share, and how they tell each other of work. */
#ifndef HEIST_WORKER_CREW_H
#define HEIST_WORKER_CREW_H

#include "os/topology.h"
#include "queue/fifo.h"
#include "worker/ledger.h"
#include "worker/worker.h"

struct heist_pool {
    /* Fixed once the workers start. */
    const struct heist_sched *sched;
    heist_scheduler scheduler;
    heist_worker *workers;
    unsigned worker_count;
    unsigned processors; /* that the workers may run on */
    unsigned generation; /* of the process that made it */
    bool pinned;
    heist_affinity allowed; /* so that an activity's thread does not inherit a worker's pin */
    size_t stack_size;
    heist_layout layout;
    _Atomic(heist_locality) *localities; /* by worker, each of which writes its own if it moves */
    struct heist_depot *depots;          /* under `fibers` */

    HEIST_OWN_LINE heist_idle idle;
    HEIST_OWN_LINE heist_fifo jobs;
    HEIST_OWN_LINE heist_fifo forks; /* under `shared` */
    HEIST_OWN_LINE heist_ledger ledger;
};

static inline bool heist_pool_is_ours(const heist_pool *pool)
{
    return pool->generation == heist_process_generation;
}

/* Wakes sleepers until `searchers` are searching. `self` is NULL outside the pool. */
void heist_crew_wake(heist_pool *pool, heist_worker *self, unsigned searchers);

/* After work has been published with a seq_cst write. */
static inline void heist_crew_announce(heist_pool *pool, heist_worker *self)
{
    if (heist_idle_needs_waking(heist_idle_counts(&pool->idle)))
        heist_crew_wake(pool, self, 1);
}

void heist_crew_wake_joiner(heist_worker *self, heist_scope *scope);
void heist_crew_wake_for_fork(heist_worker *self, heist_scope *scope, uint64_t counts);

/* The same for a fork under `scope`, which a worker asleep in a join may also help with. */
static inline void heist_crew_announce_fork(heist_worker *self, heist_scope *scope)
{
    uint64_t counts = heist_idle_counts(&self->place.pool->idle);
    if (counts && !heist_idle_count(counts, HEIST_SEARCHER))
        heist_crew_wake_for_fork(self, scope, counts);
}

/* Makes every worker look at the ledger's flags again. */
void heist_crew_poke_all(heist_pool *pool);

#endif
