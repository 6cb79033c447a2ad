/* The waiting that the deque, the delay queue and the rate-limited queue share: one lock, a count
 * of items, and the two lists of those who wait for room and for an item.
 *
 * Each operation enters, changes its container and `length`, and leaves. Leaving wakes one waiter
 * of each kind that has something to do; that one leaves in turn, and so a wake-up is passed on
 * whether it was used or not.
 *
 * Where the first item is not due yet, one taker watches the clock for it and the others wait
 * without a timer, so an item's time wakes one taker, not all. */
#ifndef HEIST_SYNC_MONITOR_H
#define HEIST_SYNC_MONITOR_H

#include "park/waitlist.h"
#include "sync/deadline.h"

typedef struct heist_monitor heist_monitor;

/* When the first item may be taken. Called with the lock held and `length` above 0. */
typedef heist_time heist_due_time(heist_monitor *monitor);

struct heist_monitor {
    heist_lock lock; /* over all the rest, and the container */
    bool closed;
    size_t length, capacity;
    heist_due_time *due; /* NULL: always at once */
    heist_time watched;  /* a taker will look again by then; or HEIST_NEVER */
    heist_waitlist putters, takers;
};

/* `monitor` must be all zero. */
void heist_monitor_init(heist_monitor *monitor, size_t capacity, heist_due_time *due);

/* These enter when there is room, or an item that is due. On an error they have left again. */
heist_status heist_monitor_enter_to_put(heist_monitor *monitor, heist_time deadline);
heist_status heist_monitor_enter_to_take(heist_monitor *monitor, heist_time deadline);

/* Releases the lock, which is the last access. */
void heist_monitor_leave(heist_monitor *monitor);

/* Leaves after a put, or after one that found no memory, and gives that put's outcome. */
heist_status heist_monitor_end_put(heist_monitor *monitor, bool stored);

/* Leaves after an item has been removed. */
void heist_monitor_end_take(heist_monitor *monitor);

void heist_monitor_close(heist_monitor *monitor);
size_t heist_monitor_length(heist_monitor *monitor);

#endif
