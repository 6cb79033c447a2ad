/* Pools: a set of workers under one scheduler. Any number of pools can exist at once. */
#ifndef HEIST_POOL_H
#define HEIST_POOL_H

#include <heist/base.h>

struct hwloc_topology;
struct heist_tracer;

typedef enum heist_scheduler {
    HEIST_STEALING = 0,   /* a deque per worker; forks are recorded on demand */
    HEIST_STEALING_EAGER, /* the same deques; every fork is recorded */
    HEIST_SHARED,         /* one FIFO queue for all workers */
    HEIST_SERIAL,         /* one worker; each fork is a call */
    HEIST_FIBERS,         /* stealing workers on which a task that waits is parked */
} heist_scheduler;

#define HEIST_SCHEDULER_COUNT 5
#define HEIST_MAX_WORKERS 4096
#define HEIST_MAX_STACK_SIZE ((size_t)1 << 30)

/* "stealing", "stealing-eager", "shared", "serial" or "fibers"; NULL for any other value. */
HEIST_API const char *heist_scheduler_name(heist_scheduler scheduler);

/* All zero gives the defaults. */
typedef struct heist_pool_options {
    heist_scheduler scheduler;
    unsigned workers;  /* 0: heist_usable_cores(). `serial` always has one. */
    bool pin;          /* bind each worker to one processor, a core each before any is shared */
    size_t stack_size; /* of the stacks that tasks and jobs run on; 0: 64 MiB of address space */
    struct hwloc_topology *topology;   /* already loaded; read only during heist_pool_create */
    const struct heist_tracer *tracer; /* see trace.h; copied */
} heist_pool_options;

/* The processors that this process may really use, given affinity, cpuset and CPU quota.
 * `topology` may be NULL. At least 1. */
HEIST_API unsigned heist_usable_cores(struct hwloc_topology *topology);

/* Loads the part of the machine that this process may run on, for several pools to share.
 * The caller frees it with hwloc_topology_destroy. */
HEIST_API heist_status heist_topology_load(struct hwloc_topology **topology);

/* Starts the workers. `options` may be NULL. On failure `*pool` is NULL and nothing is left. */
HEIST_API heist_status heist_pool_create(heist_pool **pool, const heist_pool_options *options);

typedef enum heist_shutdown {
    /* Everything submitted or started runs to its end, and may itself submit more. */
    HEIST_DRAIN = 0,
    /* Jobs that have not begun are cancelled. In those that have, each wait but a join or a
     * mutex returns HEIST_CANCELLED, and heist_cancelled() turns true. */
    HEIST_CANCEL,
} heist_shutdown;

/* Refuses new work from outside with HEIST_CLOSED, and waits until the pool's work has ended.
 * After HEIST_TIMED_OUT it may be called again, for example to cancel what would not drain.
 * From the pool's own work it does nothing and returns HEIST_DEADLOCK. */
HEIST_API heist_status heist_pool_shutdown(heist_pool *pool, heist_shutdown how,
                                           heist_time deadline);

/* Drains the pool, if it has not been shut down, and frees it. No other call on it may be under
 * way or follow; its futures stay valid. On an error the pool is unchanged. NULL is fine. */
HEIST_API heist_status heist_pool_destroy(heist_pool *pool);

HEIST_API unsigned heist_pool_workers(const heist_pool *pool);
HEIST_API heist_scheduler heist_pool_scheduler(const heist_pool *pool);

/* The pool that the caller runs on. */
HEIST_API heist_pool *heist_pool_of(const heist_ctx *heist);

/* The caller's worker, from 0; it does not change while a task runs. An activity that has a
 * thread of its own gets heist_pool_workers(). */
static inline unsigned heist_worker_index(const heist_ctx *heist)
{
    return heist->worker;
}

/* True once the caller's pool has been shut down with HEIST_CANCEL. Long work polls it. */
HEIST_API bool heist_cancelled(const heist_ctx *heist);

/* What one worker has done since the pool started. The four times add up to the pool's age. */
typedef struct heist_counters {
    uint64_t tasks_recorded; /* forks that were not plain calls */
    uint64_t steals;         /* forks taken from another worker */
    uint64_t failed_steals;  /* searches of the other workers that found nothing */
    uint64_t sleeps;         /* times that it slept in the kernel for want of work */
    uint64_t wakeups;        /* times that it woke another worker */
    uint64_t fiber_switches;
    heist_time busy;      /* running tasks and jobs */
    heist_time searching; /* awake, looking for work */
    heist_time asleep;    /* in the kernel, for want of work */
    heist_time blocked;   /* held by a task that sleeps or waits */
} heist_counters;

/* From any thread, at any time. Subtract two readings to measure a stretch of work. */
HEIST_API heist_status heist_pool_counters(const heist_pool *pool, unsigned worker,
                                           heist_counters *counters);

#endif
