/* The descriptors that one worker's fibers wait on, in an epoll set that is made on first use.
 * Only that worker touches it. All zero is empty. */
#ifndef HEIST_PARK_POLLER_H
#define HEIST_PARK_POLLER_H

#include "park/waiter.h"

/* One fiber's wait. It is not on the fiber's stack, which a compact fiber gives up. */
typedef struct heist_watch {
    heist_link link;
    heist_waiter *waiter;
    int fd;
    uint16_t events; /* POLLIN or POLLOUT */
    bool closed;     /* why it was signalled */
} heist_watch;

typedef struct heist_poller {
    bool open;
    int epoll, bell;
    size_t watch_count;
    heist_list *watches; /* by descriptor */
    size_t capacity;
    heist_time next_audit;
} heist_poller;

/* Until `watch->waiter` is signalled or the watch is removed. A regular file, which is always
 * ready, is not added and gives HEIST_TOO_LATE. */
heist_status heist_poller_add(heist_poller *poller, heist_watch *watch);
void heist_poller_remove(heist_poller *poller, heist_watch *watch);

/* Signals the waiters whose descriptors are ready or closed. It does not block. */
void heist_poller_poll(heist_poller *poller, heist_time now);

/* As heist_waiter_park for the worker's thread, but a ready descriptor ends it too. */
uint32_t heist_poller_park(heist_poller *poller, heist_waiter *self, heist_time deadline);

void heist_poller_free(heist_poller *poller);

#endif
