#include <heist/rate_queue.h>

#include "sync/monitor.h"
#include "sync/ring.h"
#include "sync/settle.h"

#include <stdlib.h>

struct heist_rate_queue {
    heist_monitor monitor;
    heist_ring items;
    heist_ring history; /* when each recent take leaves the window, oldest first */
    size_t limit;
    heist_time window;
};

static heist_time next_admission(heist_monitor *monitor)
{
    const heist_rate_queue *queue = HEIST_OWNER(heist_rate_queue, monitor, monitor);
    if (queue->history.length < queue->limit)
        return HEIST_AT_ONCE;
    return heist_ring_at(&queue->history, 0)->time;
}

static void prune_history(heist_rate_queue *queue, heist_time now)
{
    while (queue->history.length && heist_ring_at(&queue->history, 0)->time <= now)
        heist_ring_take_first(&queue->history);
}

static bool record_take(heist_rate_queue *queue, heist_time now)
{
    prune_history(queue, now);
    heist_time expiry = queue->window < HEIST_NEVER - now ? now + queue->window : HEIST_NEVER;
    return heist_ring_insert(&queue->history, SIZE_MAX, (heist_cell){.time = expiry});
}

heist_status heist_rate_queue_create(heist_rate_queue **queue, size_t capacity, size_t limit,
                                     heist_time window)
{
    *queue = NULL;
    if (!capacity || !limit || window <= 0)
        return HEIST_INVALID;
    heist_rate_queue *made = calloc(1, sizeof *made);
    if (!made)
        return HEIST_NO_MEMORY;
    heist_monitor_init(&made->monitor, capacity, next_admission);
    made->limit = limit;
    made->window = window;
    *queue = made;
    return HEIST_OK;
}

void heist_rate_queue_destroy(heist_rate_queue *queue)
{
    if (!queue)
        return;
    heist_lock_await_release(&queue->monitor.lock);
    heist_ring_free(&queue->items);
    heist_ring_free(&queue->history);
    free(queue);
}

void heist_rate_queue_close(heist_rate_queue *queue)
{
    heist_monitor_close(&queue->monitor);
}

size_t heist_rate_queue_length(heist_rate_queue *queue)
{
    return heist_monitor_length(&queue->monitor);
}

size_t heist_rate_queue_recent(heist_rate_queue *queue)
{
    heist_lock_acquire(&queue->monitor.lock);
    prune_history(queue, heist_now());
    size_t recent = queue->history.length;
    heist_monitor_leave(&queue->monitor);
    return recent;
}

heist_status heist_rate_queue_put_until(heist_rate_queue *queue, void *item, heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_put(&queue->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    bool stored = heist_ring_insert(&queue->items, SIZE_MAX, (heist_cell){.item = item});
    return heist_monitor_end_put(&queue->monitor, stored);
}

heist_status heist_rate_queue_put(heist_rate_queue *queue, void *item)
{
    return heist_rate_queue_put_until(queue, item, HEIST_NEVER);
}

heist_status heist_rate_queue_try_put(heist_rate_queue *queue, void *item)
{
    return heist_tried(heist_rate_queue_put_until(queue, item, HEIST_AT_ONCE), HEIST_FULL);
}

heist_status heist_rate_queue_take_stamped(heist_rate_queue *queue, void **item, heist_time *taken,
                                           heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_take(&queue->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    *taken = heist_now();
    if (!record_take(queue, *taken)) {
        heist_monitor_leave(&queue->monitor);
        return HEIST_NO_MEMORY;
    }
    *item = heist_ring_take_first(&queue->items).item;
    heist_monitor_end_take(&queue->monitor);
    return HEIST_OK;
}

heist_status heist_rate_queue_take_until(heist_rate_queue *queue, void **item, heist_time deadline)
{
    heist_time taken;
    return heist_rate_queue_take_stamped(queue, item, &taken, deadline);
}

heist_status heist_rate_queue_take(heist_rate_queue *queue, void **item)
{
    return heist_rate_queue_take_until(queue, item, HEIST_NEVER);
}

heist_status heist_rate_queue_try_take(heist_rate_queue *queue, void **item)
{
    return heist_tried(heist_rate_queue_take_until(queue, item, HEIST_AT_ONCE), HEIST_EMPTY);
}
