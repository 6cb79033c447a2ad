/* A queue, first in, first out, that lets at most `limit` items be taken in any `window` of time:
 * each take comes at least `window` after the one `limit` takes before it. Nothing is dropped.
 * The rules at the top of queue.h hold. It remembers only the takes of the last window, and a put
 * or a take may give HEIST_NO_MEMORY. Closing does not lift the limit. */
#ifndef HEIST_RATE_QUEUE_H
#define HEIST_RATE_QUEUE_H

#include <heist/queue.h>

typedef struct heist_rate_queue heist_rate_queue;

/* `capacity`, `limit` and `window` are at least 1; `capacity` may be HEIST_UNBOUNDED. On failure
 * `*queue` is NULL. */
HEIST_API heist_status heist_rate_queue_create(heist_rate_queue **queue, size_t capacity,
                                               size_t limit, heist_time window);
HEIST_API void heist_rate_queue_destroy(heist_rate_queue *queue);
HEIST_API void heist_rate_queue_close(heist_rate_queue *queue);
HEIST_API size_t heist_rate_queue_length(heist_rate_queue *queue);

/* The number of takes in the window that ends now. */
HEIST_API size_t heist_rate_queue_recent(heist_rate_queue *queue);

HEIST_API heist_status heist_rate_queue_put(heist_rate_queue *queue, void *item);
HEIST_API heist_status heist_rate_queue_put_until(heist_rate_queue *queue, void *item,
                                                  heist_time deadline);
HEIST_API heist_status heist_rate_queue_try_put(heist_rate_queue *queue, void *item);

/* The try form gives HEIST_EMPTY also while the window is full. */
HEIST_API heist_status heist_rate_queue_take(heist_rate_queue *queue, void **item);
HEIST_API heist_status heist_rate_queue_take_until(heist_rate_queue *queue, void **item,
                                                   heist_time deadline);
HEIST_API heist_status heist_rate_queue_try_take(heist_rate_queue *queue, void **item);

/* Also stores the moment at which the take was counted. */
HEIST_API heist_status heist_rate_queue_take_stamped(heist_rate_queue *queue, void **item,
                                                     heist_time *taken, heist_time deadline);

#endif
