#include "sync/monitor.h"

void heist_monitor_init(heist_monitor *monitor, size_t capacity, heist_due_time *due)
{
    monitor->capacity = capacity;
    monitor->due = due;
    monitor->watched = HEIST_NEVER;
}

static heist_time next_due(heist_monitor *monitor)
{
    if (!monitor->length)
        return HEIST_NEVER;
    return monitor->due ? monitor->due(monitor) : HEIST_AT_ONCE;
}

static bool is_finished(const heist_monitor *monitor)
{
    return monitor->closed && !monitor->length;
}

static heist_woken choose_takers(heist_monitor *monitor)
{
    if (!heist_waitlist_occupied(&monitor->takers))
        return (heist_woken){NULL};
    if (is_finished(monitor))
        return heist_waitlist_take(&monitor->takers, SIZE_MAX);
    return heist_waitlist_take(&monitor->takers, next_due(monitor) < monitor->watched);
}

static heist_woken choose_putters(heist_monitor *monitor)
{
    if (!heist_waitlist_occupied(&monitor->putters))
        return (heist_woken){NULL};
    if (monitor->closed)
        return heist_waitlist_take(&monitor->putters, SIZE_MAX);
    return heist_waitlist_take(&monitor->putters, monitor->length < monitor->capacity);
}

void heist_monitor_leave(heist_monitor *monitor)
{
    heist_woken takers = choose_takers(monitor);
    heist_woken putters = choose_putters(monitor);
    heist_lock_release(&monitor->lock);
    heist_woken_wake(takers);
    heist_woken_wake(putters);
}

static heist_status await_room(heist_monitor *monitor, heist_time deadline)
{
    while (!monitor->closed && monitor->length == monitor->capacity) {
        if (heist_passed(deadline))
            return HEIST_TIMED_OUT;
        if (heist_waitlist_wait(&monitor->putters, &monitor->lock, deadline, HEIST_CANCELLABLE) ==
            HEIST_CANCELLED)
            return HEIST_CANCELLED;
    }
    return monitor->closed ? HEIST_CLOSED : HEIST_OK;
}

static heist_status wait_as_taker(heist_monitor *monitor, heist_time due, heist_time deadline)
{
    bool watching = due < monitor->watched;
    if (watching)
        monitor->watched = due;
    heist_time until = watching && due < deadline ? due : deadline;
    heist_status status =
        heist_waitlist_wait(&monitor->takers, &monitor->lock, until, HEIST_CANCELLABLE);
    if (watching && monitor->watched == due)
        monitor->watched = HEIST_NEVER;
    return status;
}

static heist_status await_item(heist_monitor *monitor, heist_time deadline)
{
    for (heist_time due; !heist_passed(due = next_due(monitor));) {
        if (is_finished(monitor))
            return HEIST_CLOSED;
        if (heist_passed(deadline))
            return HEIST_TIMED_OUT;
        if (wait_as_taker(monitor, due, deadline) == HEIST_CANCELLED)
            return HEIST_CANCELLED;
    }
    return HEIST_OK;
}

static heist_status stay_if_ok(heist_monitor *monitor, heist_status status)
{
    if (status != HEIST_OK)
        heist_monitor_leave(monitor);
    return status;
}

heist_status heist_monitor_enter_to_put(heist_monitor *monitor, heist_time deadline)
{
    heist_lock_acquire(&monitor->lock);
    return stay_if_ok(monitor, await_room(monitor, deadline));
}

heist_status heist_monitor_enter_to_take(heist_monitor *monitor, heist_time deadline)
{
    heist_lock_acquire(&monitor->lock);
    return stay_if_ok(monitor, await_item(monitor, deadline));
}

heist_status heist_monitor_end_put(heist_monitor *monitor, bool stored)
{
    monitor->length += stored;
    heist_monitor_leave(monitor);
    return stored ? HEIST_OK : HEIST_NO_MEMORY;
}

void heist_monitor_end_take(heist_monitor *monitor)
{
    monitor->length--;
    heist_monitor_leave(monitor);
}

void heist_monitor_close(heist_monitor *monitor)
{
    heist_lock_acquire(&monitor->lock);
    monitor->closed = true;
    heist_monitor_leave(monitor);
}

size_t heist_monitor_length(heist_monitor *monitor)
{
    heist_lock_acquire(&monitor->lock);
    size_t length = monitor->length;
    heist_lock_release(&monitor->lock);
    return length;
}
