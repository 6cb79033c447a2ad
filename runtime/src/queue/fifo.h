/* A locked list whose length can be read without the lock. All zero is empty. */
#ifndef HEIST_QUEUE_FIFO_H
#define HEIST_QUEUE_FIFO_H

#include "os/lock.h"
#include "queue/list.h"

typedef struct heist_fifo {
    heist_lock lock;
    _Atomic(size_t) length; /* written under the lock */
    heist_list items;
} heist_fifo;

/* The load and the store in append are seq_cst for the sleep protocol: either a worker about to
 * sleep sees the first item, or the one who added it sees that worker. Later items need no such
 * order, since the length stays above zero until somebody, under the lock, has seen them. */
static inline size_t heist_fifo_length(heist_fifo *fifo)
{
    return atomic_load_explicit(&fifo->length, memory_order_seq_cst);
}

/* With the lock. */
static inline void heist_fifo_append(heist_fifo *fifo, heist_link *link)
{
    heist_list_append(&fifo->items, link);
    size_t length = atomic_load_explicit(&fifo->length, memory_order_relaxed);
    if (length)
        atomic_store_explicit(&fifo->length, length + 1, memory_order_relaxed);
    else
        atomic_store_explicit(&fifo->length, 1, memory_order_seq_cst);
}

/* With the lock. Afterwards heist_fifo_holds is false for the link. */
static inline void heist_fifo_remove(heist_fifo *fifo, heist_link *link)
{
    heist_list_remove(&fifo->items, link);
    link->previous = NULL;
    size_t length = atomic_load_explicit(&fifo->length, memory_order_relaxed);
    atomic_store_explicit(&fifo->length, length - 1, memory_order_relaxed);
}

/* With the lock, for a link that was appended to this list and to no other since. */
static inline bool heist_fifo_holds(const heist_fifo *fifo, const heist_link *link)
{
    return link->previous || fifo->items.first == link;
}

static inline void heist_fifo_put(heist_fifo *fifo, heist_link *link)
{
    heist_lock_acquire(&fifo->lock);
    heist_fifo_append(fifo, link);
    heist_lock_release(&fifo->lock);
}

/* The oldest item, or NULL. */
static inline heist_link *heist_fifo_take(heist_fifo *fifo)
{
    if (!heist_fifo_length(fifo))
        return NULL;
    heist_lock_acquire(&fifo->lock);
    heist_link *link = fifo->items.first;
    if (link)
        heist_fifo_remove(fifo, link);
    heist_lock_release(&fifo->lock);
    return link;
}

#endif
