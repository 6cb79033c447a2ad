#include <heist/deque.h>

#include "sync/monitor.h"
#include "sync/ring.h"
#include "sync/settle.h"

#include <stdlib.h>

struct heist_deque {
    heist_monitor monitor;
    heist_ring items;
};

heist_status heist_deque_create(heist_deque **deque, size_t capacity)
{
    *deque = NULL;
    if (!capacity)
        return HEIST_INVALID;
    *deque = calloc(1, sizeof **deque);
    if (!*deque)
        return HEIST_NO_MEMORY;
    heist_monitor_init(&(*deque)->monitor, capacity, NULL);
    return HEIST_OK;
}

void heist_deque_destroy(heist_deque *deque)
{
    if (!deque)
        return;
    heist_lock_await_release(&deque->monitor.lock);
    heist_ring_free(&deque->items);
    free(deque);
}

void heist_deque_close(heist_deque *deque)
{
    heist_monitor_close(&deque->monitor);
}

size_t heist_deque_length(heist_deque *deque)
{
    return heist_monitor_length(&deque->monitor);
}

heist_status heist_deque_insert_until(heist_deque *deque, size_t index, void *item,
                                      heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_put(&deque->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    bool stored = heist_ring_insert(&deque->items, index, (heist_cell){.item = item});
    return heist_monitor_end_put(&deque->monitor, stored);
}

heist_status heist_deque_insert(heist_deque *deque, size_t index, void *item)
{
    return heist_deque_insert_until(deque, index, item, HEIST_NEVER);
}

heist_status heist_deque_put_until(heist_deque *deque, heist_end end, void *item,
                                   heist_time deadline)
{
    return heist_deque_insert_until(deque, end == HEIST_FRONT ? 0 : SIZE_MAX, item, deadline);
}

heist_status heist_deque_put(heist_deque *deque, heist_end end, void *item)
{
    return heist_deque_put_until(deque, end, item, HEIST_NEVER);
}

heist_status heist_deque_try_put(heist_deque *deque, heist_end end, void *item)
{
    return heist_tried(heist_deque_put_until(deque, end, item, HEIST_AT_ONCE), HEIST_FULL);
}

heist_status heist_deque_take_until(heist_deque *deque, heist_end end, void **item,
                                    heist_time deadline)
{
    heist_status status = heist_monitor_enter_to_take(&deque->monitor, deadline);
    if (status != HEIST_OK)
        return status;
    *item = end == HEIST_FRONT ? heist_ring_take_first(&deque->items).item
                               : heist_ring_take_last(&deque->items).item;
    heist_monitor_end_take(&deque->monitor);
    return HEIST_OK;
}

heist_status heist_deque_take(heist_deque *deque, heist_end end, void **item)
{
    return heist_deque_take_until(deque, end, item, HEIST_NEVER);
}

heist_status heist_deque_try_take(heist_deque *deque, heist_end end, void **item)
{
    return heist_tried(heist_deque_take_until(deque, end, item, HEIST_AT_ONCE), HEIST_EMPTY);
}

void heist_deque_each(heist_deque *deque, heist_end from, heist_visitor *visit, void *arg)
{
    heist_lock_acquire(&deque->monitor.lock);
    size_t length = deque->items.length;
    for (size_t i = 0; i < length; i++) {
        size_t index = from == HEIST_FRONT ? i : length - 1 - i;
        if (!visit(heist_ring_at(&deque->items, index)->item, arg))
            break;
    }
    heist_lock_release(&deque->monitor.lock);
}
