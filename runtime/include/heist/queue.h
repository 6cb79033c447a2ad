/* A bounded blocking queue, first in, first out, for any number of producers and consumers.
 *
 * What follows holds for the deque, the delay queue and the rate-limited queue too.
 *   - Every function may be called from a plain thread, a task or a fiber, in any mix.
 *   - An item is any `void *`, also NULL or a number. The queue never looks behind it. What was
 *     written before an item was put is visible to whoever takes it.
 *   - A wait may end with HEIST_TIMED_OUT or HEIST_CANCELLED; then nothing was put or taken. A
 *     call that need not wait succeeds even past its deadline.
 *   - A try form gives HEIST_FULL or HEIST_EMPTY where the others would wait.
 *   - After close, puts give HEIST_CLOSED, and takes give it once the queue is empty.
 *   - Destroy drops the items left. No call may be under way, except a put whose item has been
 *     taken, or a close that has been seen. NULL is fine. */
#ifndef HEIST_QUEUE_H
#define HEIST_QUEUE_H

#include <heist/base.h>

typedef struct heist_queue heist_queue;

#define HEIST_QUEUE_MAX_CAPACITY ((size_t)1 << 30)

/* A capacity for the other three kinds of queue, which grow as they fill. */
#define HEIST_UNBOUNDED SIZE_MAX

/* It holds exactly `capacity` items, from 1 to HEIST_QUEUE_MAX_CAPACITY, and allocates nothing
 * later. On failure `*queue` is NULL. */
HEIST_API heist_status heist_queue_create(heist_queue **queue, size_t capacity);
HEIST_API void heist_queue_destroy(heist_queue *queue);

/* Wakes all who wait. Closing again does nothing. */
HEIST_API void heist_queue_close(heist_queue *queue);

/* The number of items at some moment during the call. */
HEIST_API size_t heist_queue_length(const heist_queue *queue);

/* With a capacity of 64 or more, two kinds of waiter are not woken for each item, and may notice
 * their turn up to 2 ms late: a put, while the queue still has items for the takers; and a take
 * that is not the only one waiting, while over 250,000 items pass each second. */
HEIST_API heist_status heist_queue_put(heist_queue *queue, void *item);
HEIST_API heist_status heist_queue_put_until(heist_queue *queue, void *item, heist_time deadline);
HEIST_API heist_status heist_queue_try_put(heist_queue *queue, void *item);

HEIST_API heist_status heist_queue_take(heist_queue *queue, void **item);
HEIST_API heist_status heist_queue_take_until(heist_queue *queue, void **item, heist_time deadline);
HEIST_API heist_status heist_queue_try_take(heist_queue *queue, void **item);

/* Puts all `count` items in order, waiting for room as often as it must; other producers' items
 * may come between them. `done` may be NULL, and counts those put also on an error. */
HEIST_API heist_status heist_queue_put_batch(heist_queue *queue, void *const *items, size_t count,
                                             size_t *done, heist_time deadline);

/* Waits for one item, and takes up to `most`, which is at least 1. All `most` places of `items`
 * may be written; the first `*done` are the items. */
HEIST_API heist_status heist_queue_take_batch(heist_queue *queue, void **items, size_t most,
                                              size_t *done, heist_time deadline);

#endif
