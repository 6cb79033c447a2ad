#include "worker/ledger.h"

#include "worker/crew.h"

#define SHUT ((uint64_t)1 << 63)

heist_status heist_ledger_admit(heist_pool *pool, heist_worker *self)
{
    heist_ledger *ledger = &pool->ledger;
    if (!heist_pool_is_ours(pool))
        return HEIST_WRONG_PROCESS;
    bool insider = heist_inside(pool);
    if (insider && heist_ledger_cancelling(ledger))
        return HEIST_CANCELLED;
    if (self) {
        heist_meter_count(&self->admitted);
        return HEIST_OK;
    }
    uint64_t admitted = atomic_load_explicit(&ledger->admitted, memory_order_relaxed);
    do {
        if (admitted & SHUT && !insider)
            return HEIST_CLOSED;
    } while (!atomic_compare_exchange_weak_explicit(&ledger->admitted, &admitted, admitted + 1,
                                                    memory_order_relaxed, memory_order_relaxed));
    return HEIST_OK;
}

/* Release pairs with all_ended(): whoever counts an end also sees what that job admitted. */
void heist_ledger_end(heist_pool *pool, heist_worker *self)
{
    if (self) {
        uint64_t ended = atomic_load_explicit(&self->ended, memory_order_relaxed);
        atomic_store_explicit(&self->ended, ended + 1, memory_order_release);
        return;
    }
    /* Nobody pokes this caller, so this and `closing` are seq_cst: one side sees the other. */
    atomic_fetch_add_explicit(&pool->ledger.ended, 1, memory_order_seq_cst);
    heist_ledger_settle(pool);
}

/* Ends are read first. Then equal sums mean that nothing was running between the two passes. */
static bool all_ended(heist_pool *pool)
{
    uint64_t ended = atomic_load_explicit(&pool->ledger.ended, memory_order_seq_cst);
    for (unsigned i = 0; i < pool->worker_count; i++)
        ended += atomic_load_explicit(&pool->workers[i].ended, memory_order_acquire);
    uint64_t admitted = atomic_load_explicit(&pool->ledger.admitted, memory_order_relaxed) & ~SHUT;
    for (unsigned i = 0; i < pool->worker_count; i++)
        admitted += atomic_load_explicit(&pool->workers[i].admitted, memory_order_relaxed);
    return admitted == ended;
}

bool heist_ledger_settle(heist_pool *pool)
{
    heist_ledger *ledger = &pool->ledger;
    if (!atomic_load_explicit(&ledger->closing, memory_order_seq_cst))
        return false;
    heist_lock_acquire(&ledger->lock);
    bool before = atomic_load_explicit(&ledger->finished, memory_order_relaxed);
    bool finished = before || all_ended(pool);
    atomic_store_explicit(&ledger->finished, finished, memory_order_relaxed);
    heist_woken closers = heist_waitlist_take(&ledger->closers, finished ? SIZE_MAX : 0);
    heist_lock_release(&ledger->lock);
    if (finished && !before)
        heist_crew_poke_all(pool);
    heist_woken_wake(closers);
    return finished;
}

void heist_ledger_close(heist_pool *pool)
{
    atomic_fetch_or_explicit(&pool->ledger.admitted, SHUT, memory_order_relaxed);
    atomic_store_explicit(&pool->ledger.closing, true, memory_order_seq_cst);
    heist_crew_poke_all(pool);
}

heist_status heist_ledger_await(heist_ledger *ledger, heist_time deadline)
{
    heist_status status = HEIST_OK;
    heist_lock_acquire(&ledger->lock);
    while (status == HEIST_OK && !atomic_load_explicit(&ledger->finished, memory_order_relaxed))
        status = heist_waitlist_wait(&ledger->closers, &ledger->lock, deadline, HEIST_STEADFAST);
    heist_lock_release(&ledger->lock);
    return status;
}
