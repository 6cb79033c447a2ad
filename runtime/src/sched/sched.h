/* A scheduler: where recorded forks wait, how a task waits for them, and what a worker does. */
#ifndef HEIST_SCHED_SCHED_H
#define HEIST_SCHED_SCHED_H

#include "worker/crew.h"
#include "worker/job.h"

/* What a search found: one of the two, or, under `fibers`, neither but a ready fiber. */
typedef struct heist_work {
    heist_record *record;
    heist_future *job;
} heist_work;

/* All but `open`, `close` and `start` are called on the worker that they are given. */
typedef struct heist_sched {
    const char *name;
    bool records_forks; /* the context's word starts set */
    bool in_order;      /* a free worker takes the oldest fork, even if it has forked newer ones */

    /* Whether to record a fork, given that the word is set. NULL: always. */
    bool (*admit)(heist_worker *self);
    /* Offers a fork to the other workers. False if the caller is to run it now.
     * This and `reclaim` are NULL for the deque's own, which the fork then has inline. */
    bool (*push)(heist_worker *self, heist_record *record);
    /* Takes one's own fork back for its join. False if it has begun. */
    bool (*reclaim)(heist_worker *self, heist_record *record);
    /* One's own newest fork: see heist_deque_pop. */
    heist_record *(*pop)(heist_worker *self, uint64_t since, const heist_scope *parent);
    /* Another worker's oldest fork: see heist_deque_steal. */
    heist_record *(*steal)(heist_worker *self, heist_worker *victim, const heist_scope *within,
                           bool patient);
    /* Returns when `scope` is complete. Own forks from the serial `since` on may run meanwhile. */
    void (*await)(heist_worker *self, heist_scope *scope, uint64_t since);

    /* The worker's life: returns when the pool has finished. */
    void (*work)(heist_worker *self);
    /* One look for work. A `patient` worker has looked for some time, or is about to sleep. */
    bool (*look)(heist_worker *self, heist_work *work, bool patient);
    /* Whether work of a kind that only this scheduler has is waiting. NULL: none. */
    bool (*sees_more)(heist_worker *self);
    /* Sleeps until poked, or for a reason of the scheduler's own. */
    void (*rest)(heist_worker *self);

    heist_status (*start)(heist_future *job, const heist_start_options *options);
    /* Before the workers start, and after they have ended, also if `open` failed. May be NULL. */
    heist_status (*open)(heist_pool *pool);
    void (*close)(heist_pool *pool);
} heist_sched;

extern const heist_sched heist_serial_sched, heist_shared_sched, heist_stealing_sched,
    heist_eager_sched, heist_fibers_sched;

#endif
