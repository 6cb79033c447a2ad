#include "park/poller.h"

#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* epoll forgets a closed descriptor without a word, so the watched ones are asked after. */
#define AUDIT_PERIOD (500 * HEIST_MILLISECOND)

enum {
    EVENT_BATCH = 128
};

_Static_assert(POLLIN == EPOLLIN && POLLOUT == EPOLLOUT, "a watch's events serve for both");

void heist_bell_ring(int bell)
{
    int saved = errno;
    eventfd_write(bell, 1);
    errno = saved;
}

static heist_status make_room(heist_poller *poller, int fd)
{
    /* A number that names nothing must not size the table, nor go to one of our own two. */
    if ((size_t)fd >= poller->capacity && fcntl(fd, F_GETFD) < 0)
        return HEIST_CLOSED;
    if (!poller->open) {
        poller->epoll = epoll_create1(EPOLL_CLOEXEC);
        if (poller->epoll < 0)
            return HEIST_SYSTEM;
        poller->bell = eventfd(0, EFD_CLOEXEC);
        if (poller->bell < 0) {
            close(poller->epoll);
            return HEIST_SYSTEM;
        }
        poller->open = true;
    }
    if ((size_t)fd < poller->capacity)
        return HEIST_OK;
    size_t capacity = 2 * (size_t)fd + 1;
    heist_list *watches = reallocarray(poller->watches, capacity, sizeof *watches);
    if (!watches)
        return HEIST_NO_MEMORY;
    memset(watches + poller->capacity, 0, (capacity - poller->capacity) * sizeof *watches);
    poller->watches = watches;
    poller->capacity = capacity;
    return HEIST_OK;
}

static heist_watch *watch_of(heist_link *link)
{
    return HEIST_OWNER(heist_watch, link, link);
}

/* Asks for one report of `events`, or of any that the descriptor's watches want. */
static bool arm(heist_poller *poller, int operation, int fd, uint32_t events)
{
    /* The scan ends early, since a listener may have many watches. */
    for (heist_link *link = poller->watches[fd].first; link && events != (POLLIN | POLLOUT);
         link = link->next)
        events |= watch_of(link)->events;
    struct epoll_event event = {.events = events | EPOLLONESHOT, .data.fd = fd};
    return epoll_ctl(poller->epoll, operation, fd, &event) == 0;
}

void heist_poller_remove(heist_poller *poller, heist_watch *watch)
{
    heist_list_remove(&poller->watches[watch->fd], &watch->link);
    poller->watch_count--;
}

static void signal_watches(heist_poller *poller, int fd, uint32_t events, bool closed)
{
    for (heist_link *link = poller->watches[fd].first, *next; link; link = next) {
        next = link->next;
        heist_watch *watch = watch_of(link);
        if (watch->events & events) {
            heist_poller_remove(poller, watch);
            watch->closed = closed;
            heist_waiter_wake(watch->waiter, HEIST_SIGNALLED);
        }
    }
}

/* epoll knows a descriptor by its number and its file together, so this also fails when the
 * number has been given to another file. */
static void rearm(heist_poller *poller, int fd)
{
    if (poller->watches[fd].first && !arm(poller, EPOLL_CTL_MOD, fd, 0))
        signal_watches(poller, fd, POLLIN | POLLOUT, true);
}

heist_status heist_poller_add(heist_poller *poller, heist_watch *watch)
{
    heist_status status = make_room(poller, watch->fd);
    if (status != HEIST_OK)
        return status;
    if (!arm(poller, EPOLL_CTL_MOD, watch->fd, watch->events)) {
        signal_watches(poller, watch->fd, POLLIN | POLLOUT, true);
        if (!arm(poller, EPOLL_CTL_ADD, watch->fd, watch->events))
            return errno == EPERM ? HEIST_TOO_LATE : errno == EBADF ? HEIST_CLOSED : HEIST_SYSTEM;
    }
    heist_list_append(&poller->watches[watch->fd], &watch->link);
    poller->watch_count++;
    return HEIST_OK;
}

void heist_poller_poll(heist_poller *poller, heist_time now)
{
    struct epoll_event events[EVENT_BATCH];
    int count = epoll_wait(poller->epoll, events, EVENT_BATCH, 0);
    for (int i = 0; i < count; i++) {
        bool broken = events[i].events & (EPOLLERR | EPOLLHUP);
        signal_watches(poller, events[i].data.fd, broken ? POLLIN | POLLOUT : events[i].events,
                       false);
        rearm(poller, events[i].data.fd);
    }
    if (now >= poller->next_audit) {
        for (size_t fd = 0; fd < poller->capacity; fd++)
            rearm(poller, (int)fd);
        poller->next_audit = now + AUDIT_PERIOD;
    }
}

uint32_t heist_poller_park(heist_poller *poller, heist_waiter *self, heist_time deadline)
{
    self->bell = poller->bell;
    if (!heist_waiter_doze(self, HEIST_POLLING))
        return heist_waiter_rise(self);
    /* Unlike epoll_wait, ppoll takes nanoseconds on every kernel. */
    struct pollfd both[] = {{poller->epoll, POLLIN, 0}, {poller->bell, POLLIN, 0}};
    struct timespec left =
        heist_timespec(heist_earlier(deadline, poller->next_audit) - heist_now());
    ppoll(both, 2, &left, NULL);
    uint32_t seen = heist_waiter_rise_from_sleep(self);
    /* A waker that found us polling rings. Waiting for that makes the bell safe to close. */
    for (eventfd_t rings; seen && eventfd_read(poller->bell, &rings) != 0 && errno == EINTR;)
        ;
    return seen;
}

void heist_poller_free(heist_poller *poller)
{
    if (poller->open) {
        close(poller->epoll);
        close(poller->bell);
    }
    free(poller->watches);
}
