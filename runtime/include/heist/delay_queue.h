/* A queue whose items can be taken once they are due: the earliest first, ties first in, first
 * out. The rules at the top of queue.h hold. A put may also give HEIST_NO_MEMORY. Closing does
 * not hurry the items that are left. */
#ifndef HEIST_DELAY_QUEUE_H
#define HEIST_DELAY_QUEUE_H

#include <heist/queue.h>

typedef struct heist_delay_queue heist_delay_queue;

/* Names one put, for as long as its queue lives. It needs no release. All zero names none. */
typedef struct heist_ticket {
    struct heist_delayed *place;
    uint64_t serial;
} heist_ticket;

/* `capacity` is at least 1, or HEIST_UNBOUNDED. On failure `*queue` is NULL. */
HEIST_API heist_status heist_delay_queue_create(heist_delay_queue **queue, size_t capacity);
HEIST_API void heist_delay_queue_destroy(heist_delay_queue *queue);
HEIST_API void heist_delay_queue_close(heist_delay_queue *queue);

/* Due or not. */
HEIST_API size_t heist_delay_queue_length(heist_delay_queue *queue);

/* `due` is a point in time, such as heist_after(delay). `ticket` may be NULL. */
HEIST_API heist_status heist_delay_queue_put(heist_delay_queue *queue, void *item, heist_time due,
                                             heist_ticket *ticket);
HEIST_API heist_status heist_delay_queue_put_until(heist_delay_queue *queue, void *item,
                                                   heist_time due, heist_ticket *ticket,
                                                   heist_time deadline);
HEIST_API heist_status heist_delay_queue_try_put(heist_delay_queue *queue, void *item,
                                                 heist_time due, heist_ticket *ticket);

/* The try form gives HEIST_EMPTY while no item is due. */
HEIST_API heist_status heist_delay_queue_take(heist_delay_queue *queue, void **item);
HEIST_API heist_status heist_delay_queue_take_until(heist_delay_queue *queue, void **item,
                                                    heist_time deadline);
HEIST_API heist_status heist_delay_queue_try_take(heist_delay_queue *queue, void **item);

/* Removes the item of a ticket from this queue, and stores it in `item`, which may be NULL.
 * HEIST_TOO_LATE if it has been taken or withdrawn. */
HEIST_API heist_status heist_delay_queue_withdraw(heist_delay_queue *queue, heist_ticket ticket,
                                                  void **item);

#endif
