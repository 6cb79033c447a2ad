/* Just enough of epoll and eventfd for one worker to wait on one descriptor, standard input. */
#include <heist/base.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    EPOLL = 100,
    BELL
};

static bool readable, armed, bell_open;
static _Atomic(uint64_t) rings; /* the kernel's lock orders a write before the read */

void model_descriptors_begin(void)
{
    readable = armed = bell_open = false;
    rings = 0;
}

void model_make_readable(void)
{
    model_step();
    readable = true;
    model_wake(&rings);
}

int epoll_create1(int flags)
{
    (void)flags;
    return EPOLL;
}

int epoll_ctl(int epoll, int operation, int fd, struct epoll_event *event)
{
    (void)epoll, (void)operation, (void)fd, (void)event;
    armed = true;
    return 0;
}

int epoll_wait(int epoll, struct epoll_event *events, int most, int timeout)
{
    (void)epoll, (void)most, (void)timeout;
    if (!armed || !readable)
        return 0;
    armed = false;
    events[0] = (struct epoll_event){.events = EPOLLIN, .data.fd = STDIN_FILENO};
    return 1;
}

/* It never times out, or the poller's audit would cover for a bell that was not rung. */
int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *left, const sigset_t *mask)
{
    (void)watched, (void)count, (void)left, (void)mask;
    model_step();
    if (!rings && !(armed && readable))
        model_sleep(&rings, false);
    return 1;
}

int eventfd(unsigned count, int flags)
{
    (void)count, (void)flags;
    bell_open = true;
    return BELL;
}

int eventfd_write(int bell, eventfd_t count)
{
    atomic_fetch_add_explicit(&rings, count, memory_order_release);
    if (bell != BELL || !bell_open)
        model_fail("a bell was rung that is not open");
    model_wake(&rings);
    return 0;
}

int eventfd_read(int bell, eventfd_t *count)
{
    (void)bell;
    while (!(*count = atomic_exchange_explicit(&rings, 0, memory_order_acquire)))
        model_sleep(&rings, false);
    return 0;
}

int fcntl(int fd, int command, ...)
{
    (void)command;
    return fd == STDIN_FILENO ? 0 : -1;
}

int close(int fd)
{
    bell_open = bell_open && fd != BELL;
    return 0;
}
