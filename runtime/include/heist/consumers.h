/* Worker loops: activities that take items from a queue and run a handler on each, until the
 * queue is closed and empty. Every function may be called from a plain thread, a task or a
 * fiber. */
#ifndef HEIST_CONSUMERS_H
#define HEIST_CONSUMERS_H

#include <heist/delay_queue.h>
#include <heist/deque.h>
#include <heist/future.h>
#include <heist/queue.h>
#include <heist/rate_queue.h>

/* Where items come from. `take` waits for one, or gives HEIST_CLOSED at the end. */
typedef struct heist_source {
    heist_status (*take)(void *queue, void **item);
    void *queue;
} heist_source;

HEIST_API heist_source heist_queue_source(heist_queue *queue);
HEIST_API heist_source heist_deque_source(heist_deque *deque, heist_end end);
HEIST_API heist_source heist_delay_queue_source(heist_delay_queue *queue);
HEIST_API heist_source heist_rate_queue_source(heist_rate_queue *queue);

/* `consumer` counts from 0, so that each can keep state of its own without a lock. */
typedef void heist_handler(heist_ctx *heist, void *item, size_t consumer, void *arg);

typedef struct heist_consumers heist_consumers;

/* Starts `count` consumers, at least 1, as heist_start does. The queue and `arg` must live until
 * they have ended. `options` may be NULL. On failure no item has been taken, no consumer is left,
 * and `*consumers` is NULL. */
HEIST_API heist_status heist_consumers_start(heist_pool *pool, heist_source source, size_t count,
                                             heist_handler *handler, void *arg,
                                             const heist_start_options *options,
                                             heist_consumers **consumers);

/* HEIST_OK once all have ended because the queue did. If one ended for another reason, that
 * reason: after a cancelling shutdown they take no more items, and give HEIST_CANCELLED. The wait
 * itself may give HEIST_TIMED_OUT or HEIST_CANCELLED. */
HEIST_API heist_status heist_consumers_wait(heist_consumers *consumers);
HEIST_API heist_status heist_consumers_wait_until(heist_consumers *consumers, heist_time deadline);

/* Waits, come what may, until all have ended, and frees the handle. NULL is fine. */
HEIST_API void heist_consumers_destroy(heist_consumers *consumers);

#endif
