/* Which of a pool's jobs and activities have not ended, and so when a shutdown is complete.
 * Each worker keeps counts of its own, which are added up only once the pool is closing. Forks
 * need no entry: they end before their job does. park/README.md has the protocol. */
#ifndef HEIST_WORKER_LEDGER_H
#define HEIST_WORKER_LEDGER_H

#include "os/cpu.h"
#include "park/waitlist.h"

#include <heist/pool.h>

struct heist_worker;

/* All zero is open. */
typedef struct heist_ledger {
    /* Each is set once, and then every worker is poked. */
    _Atomic(bool) closing, cancelling, finished;
    /* For callers that are not workers. The top bit of `admitted` shuts out strangers. */
    HEIST_OWN_LINE _Atomic(uint64_t) admitted;
    _Atomic(uint64_t) ended;
    heist_lock lock;                    /* over the adding up, and the rest */
    heist_waitlist closers;             /* callers of heist_pool_shutdown */
    heist_list activities;              /* those with a thread of their own */
    struct heist_activity *last_to_end; /* whose thread nobody has joined yet */
} heist_ledger;

/* `self` is the caller's worker in this pool, or NULL. Each HEIST_OK needs one heist_ledger_end. */
heist_status heist_ledger_admit(heist_pool *pool, struct heist_worker *self);
void heist_ledger_end(heist_pool *pool, struct heist_worker *self);

/* Called by a worker that has run out of work: whether the pool has finished for good. */
bool heist_ledger_settle(heist_pool *pool);

/* Shuts out strangers, and makes every worker look at the ledger. */
void heist_ledger_close(heist_pool *pool);
heist_status heist_ledger_await(heist_ledger *ledger, heist_time deadline);

static inline bool heist_ledger_cancelling(const heist_ledger *ledger)
{
    return atomic_load_explicit(&ledger->cancelling, memory_order_relaxed);
}

#endif
