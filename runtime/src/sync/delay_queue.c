#include <heist/delay_queue.h>

#include "queue/heap.h"
#include "sync/monitor.h"
#include "sync/settle.h"

#include <stdlib.h>

enum {
    FIRST_BLOCK = 16,
    LARGEST_BLOCK = 4096,
};

/* An item's place. Places are reused but freed only with the queue, so an old ticket can still be
 * checked against its place. */
typedef struct heist_delayed {
    heist_heap_entry entry;
    uint64_t serial; /* of the put that it holds; 0 while it is spare */
    union {
        void *item;
        struct heist_delayed *next_spare;
    };
} heist_delayed;

typedef struct block {
    struct block *next;
    heist_delayed places[];
} block;

struct heist_delay_queue {
    heist_monitor monitor;
    heist_heap heap;
    block *blocks;
    heist_delayed *spare;
    size_t place_count;
    uint64_t puts;
};

static heist_time first_due(heist_monitor *monitor)
{
    return heist_heap_first(&HEIST_OWNER(heist_delay_queue, monitor, monitor)->heap)->due;
}

heist_status heist_delay_queue_create(heist_delay_queue **queue, size_t capacity)
{
    *queue = NULL;
    if (!capacity)
        return HEIST_INVALID;
    *queue = calloc(1, sizeof **queue);
    if (!*queue)
        return HEIST_NO_MEMORY;
    heist_monitor_init(&(*queue)->monitor, capacity, first_due);
    return HEIST_OK;
}

void heist_delay_queue_destroy(heist_delay_queue *queue)
{
    if (!queue)
        return;
    heist_lock_await_release(&queue->monitor.lock);
    for (block *next; queue->blocks; queue->blocks = next) {
        next = queue->blocks->next;
        free(queue->blocks);
    }
    heist_heap_free(&queue->heap);
    free(queue);
}

void heist_delay_queue_close(heist_delay_queue *queue)
{
    heist_monitor_close(&queue->monitor);
}

size_t heist_delay_queue_length(heist_delay_queue *queue)
{
    return heist_monitor_length(&queue->monitor);
}

static void make_spare(heist_delay_queue *queue, heist_delayed *place)
{
    place->serial = 0;
    place->next_spare = queue->spare;
    queue->spare = place;
}

static void add_places(heist_delay_queue *queue)
{
    size_t count =
        queue->place_count < LARGEST_BLOCK ? queue->place_count + FIRST_BLOCK : LARGEST_BLOCK;
    if (!heist_heap_reserve(&queue->heap, queue->place_count + count))
        return;
    block *added = malloc(sizeof *added + count * sizeof added->places[0]);
    if (!added)
        return;
    added->next = queue->blocks;
    queue->blocks = added;
    queue->place_count += count;
    while (count)
        make_spare(queue, &added->places[--count]);
}

static bool store(heist_delay_queue *queue, void *item, heist_time due, heist_ticket *ticket)
{
    if (!queue->spare)
        add_places(queue);
    heist_delayed *place = queue->spare;
    if (!place)
        return false;
    queue->spare = place->next_spare;
    place->item = item;
    place->serial = ++queue->puts;
    heist_heap_add(&queue->heap, &place->entry, due);
    if (ticket)
        *ticket = (heist_ticket){place, place->serial};
    return true;
}

heist_status heist_delay_queue_put_until(heist_delay_queue *queue, void *item, heist_time due,
                                         heist_ticket *ticket, heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_put(&queue->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    return heist_monitor_end_put(&queue->monitor, store(queue, item, due, ticket));
}

heist_status heist_delay_queue_put(heist_delay_queue *queue, void *item, heist_time due,
                                   heist_ticket *ticket)
{
    return heist_delay_queue_put_until(queue, item, due, ticket, HEIST_NEVER);
}

heist_status heist_delay_queue_try_put(heist_delay_queue *queue, void *item, heist_time due,
                                       heist_ticket *ticket)
{
    return heist_tried(heist_delay_queue_put_until(queue, item, due, ticket, HEIST_AT_ONCE),
                       HEIST_FULL);
}

static void remove_and_leave(heist_delay_queue *queue, heist_delayed *place, void **item)
{
    if (item)
        *item = place->item;
    heist_heap_remove(&queue->heap, &place->entry);
    make_spare(queue, place);
    heist_monitor_end_take(&queue->monitor);
}

heist_status heist_delay_queue_take_until(heist_delay_queue *queue, void **item,
                                          heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_take(&queue->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    heist_heap_entry *first = heist_heap_first(&queue->heap);
    remove_and_leave(queue, HEIST_OWNER(heist_delayed, entry, first), item);
    return HEIST_OK;
}

heist_status heist_delay_queue_take(heist_delay_queue *queue, void **item)
{
    return heist_delay_queue_take_until(queue, item, HEIST_NEVER);
}

heist_status heist_delay_queue_try_take(heist_delay_queue *queue, void **item)
{
    return heist_tried(heist_delay_queue_take_until(queue, item, HEIST_AT_ONCE), HEIST_EMPTY);
}

heist_status heist_delay_queue_withdraw(heist_delay_queue *queue, heist_ticket ticket, void **item)
{
    heist_lock_acquire(&queue->monitor.lock);
    if (!ticket.place || ticket.place->serial != ticket.serial) {
        heist_lock_release(&queue->monitor.lock);
        return HEIST_TOO_LATE;
    }
    remove_and_leave(queue, ticket.place, item);
    return HEIST_OK;
}
