/* One worker of a pool. */
#ifndef HEIST_WORKER_WORKER_H
#define HEIST_WORKER_WORKER_H

#include "os/process.h"
#include "os/thread.h"
#include "park/idle.h"
#include "park/meter.h"
#include "queue/deque.h"
#include "queue/records.h"

typedef struct heist_worker heist_worker;

/* What a heist_ctx is the beginning of. */
typedef struct heist_place {
    union {
        heist_ctx ctx;
        struct {                      /* the same two words, as the runtime uses them */
            _Atomic(uint32_t) wanted; /* see sched/demand.h */
            unsigned index;
        };
    };
    heist_pool *pool;
    heist_worker *worker; /* NULL where forks are plain calls */
} heist_place;

/* Its own thread writes everything here, but for what the deque, the records, `wanted`, the
 * waiter and the sleeper say of themselves. */
struct heist_worker {
    HEIST_OWN_LINE heist_place place;
    heist_place calling_place; /* for code on this worker that must not record forks */
    HEIST_OWN_LINE const struct heist_sched *sched;
    bool plain_push, plain_reclaim; /* the scheduler leaves that to the deque, and nobody traces */
    heist_strand strand;
    uint32_t seen_top, allowance, unstolen; /* for sched/stealing.c */
    uint32_t random;
    _Atomic(uint64_t) admitted, ended; /* for ledger.h */
    heist_meter meter;
    heist_link *spare_jobs; /* for job.c */
    unsigned spare_job_count;
    struct heist_fiber_worker *fibers;
    heist_thread thread;
    HEIST_OWN_LINE heist_waiter waiter;
    heist_sleeper sleeper;
    HEIST_OWN_LINE heist_deque deque;
    heist_records records;
};

/* The worker or activity that this thread is; NULL on a plain thread. */
extern HEIST_THREAD_LOCAL heist_place *heist_current_place;

static inline heist_place *heist_place_of(const heist_ctx *heist)
{
    return (heist_place *)heist;
}

/* For a context whose forks are recorded. */
static inline heist_worker *heist_worker_of(heist_ctx *heist)
{
    return (heist_worker *)(void *)heist;
}

static inline bool heist_inside(const heist_pool *pool)
{
    return heist_current_place && heist_current_place->pool == pool;
}

/* The caller's worker, if it is one of this pool's. */
static inline heist_worker *heist_worker_in(const heist_pool *pool)
{
    return heist_inside(pool) ? heist_current_place->worker : NULL;
}

/* The serial that this worker's next recorded fork will have. */
static inline uint64_t heist_next_serial(heist_worker *worker)
{
    return atomic_load_explicit(&worker->meter.tasks_recorded, memory_order_relaxed);
}

#endif
