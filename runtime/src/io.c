/* Each call tries without blocking, and waits for readiness if that fails. */
#include "os/clock.h"
#include "park/block.h"
#include "park/host.h"

#include <heist/io.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

/* poll() notices neither a close nor a poke, so a thread polls for this long at a time. */
#define POLL_SLICE (100 * HEIST_MILLISECOND)

/* A local listener whose backlog is full offers nothing to wait on. */
#define BACKLOG_RETRY HEIST_MILLISECOND

static bool is_still(int fd, const struct stat *file)
{
    struct stat now;
    return fstat(fd, &now) == 0 && now.st_dev == file->st_dev && now.st_ino == file->st_ino;
}

static heist_status poll_in_slices(const heist_waiter *self, int fd, short events,
                                   heist_time deadline)
{
    struct stat file;
    if (fstat(fd, &file) != 0)
        return errno == EBADF ? HEIST_CLOSED : HEIST_SYSTEM;
    while (!heist_waiter_cancelled(self)) {
        struct pollfd watch = {.fd = fd, .events = events};
        struct timespec slice = heist_timespec(heist_earlier(deadline - heist_now(), POLL_SLICE));
        int ready = ppoll(&watch, 1, &slice, NULL);
        if (ready < 0 && errno != EINTR)
            return HEIST_SYSTEM;
        if (!is_still(fd, &file))
            return HEIST_CLOSED;
        if (ready > 0)
            return HEIST_OK;
        if (heist_passed(deadline))
            return HEIST_TIMED_OUT;
    }
    return HEIST_CANCELLED;
}

static heist_status await_descriptor(int fd, short events, heist_time deadline)
{
    if (fd < 0)
        return HEIST_INVALID;
    deadline = deadline < 0 ? 0 : deadline;
    heist_waiter *self = heist_waiter_self();
    /* With no time left, a fiber too asks the kernel once: the descriptor may be ready. */
    if (self->host && !heist_passed(deadline))
        return heist_host_await_descriptor(self, fd, events, deadline);
    if (self->meter)
        heist_meter_enter(self->meter, HEIST_EVENT_BLOCKED);
    heist_status status = poll_in_slices(self, fd, events, deadline);
    if (self->meter)
        heist_meter_enter(self->meter, HEIST_EVENT_BUSY);
    return status;
}

heist_status heist_wait_readable(int fd, heist_time deadline)
{
    return await_descriptor(fd, POLLIN, deadline);
}

heist_status heist_wait_writable(int fd, heist_time deadline)
{
    return await_descriptor(fd, POLLOUT, deadline);
}

/* After a call has failed: HEIST_OK if it is worth making again. */
static heist_status recover(int fd, short events, heist_time deadline)
{
    if (errno == EAGAIN)
        return await_descriptor(fd, events, deadline);
    return errno == EINTR ? HEIST_OK : errno == EBADF ? HEIST_CLOSED : HEIST_SYSTEM;
}

static bool make_nonblocking(int fd)
{
    int flags = fcntl(fd, F_GETFL);
    return flags >= 0 && (flags & O_NONBLOCK || fcntl(fd, F_SETFL, flags | O_NONBLOCK) == 0);
}

static heist_status finish_connecting(int fd, heist_time deadline)
{
    heist_status status = await_descriptor(fd, POLLOUT, deadline);
    if (status != HEIST_OK)
        return status;
    int error;
    socklen_t size = sizeof error;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) != 0)
        return HEIST_SYSTEM;
    if (!error)
        return HEIST_OK;
    errno = error;
    return HEIST_SYSTEM;
}

heist_status heist_connect(int fd, const struct sockaddr *address, socklen_t length,
                           heist_time deadline)
{
    while (!make_nonblocking(fd) || connect(fd, address, length) != 0) {
        if (errno == EINPROGRESS || errno == EALREADY)
            return finish_connecting(fd, deadline);
        if (errno != EAGAIN || address->sa_family != AF_UNIX)
            return errno == EBADF ? HEIST_CLOSED : HEIST_SYSTEM;
        heist_time retry = heist_earlier(deadline, heist_after(BACKLOG_RETRY));
        heist_status status = heist_block(heist_waiter_self(), retry, HEIST_CANCELLABLE, false);
        if (status != HEIST_TIMED_OUT || retry == deadline)
            return status;
    }
    return HEIST_OK;
}

heist_status heist_accept(int listener, int *fd, heist_time deadline)
{
    heist_status status = HEIST_OK;
    *fd = -1;
    while (status == HEIST_OK &&
           (!make_nonblocking(listener) ||
            (*fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) < 0))
        if (errno != ECONNABORTED) /* that client gave up; the next may not */
            status = recover(listener, POLLIN, deadline);
    return status;
}

static ssize_t try_read(int fd, void *buffer, size_t size)
{
    ssize_t count = recv(fd, buffer, size, MSG_DONTWAIT);
    return count < 0 && errno == ENOTSOCK && make_nonblocking(fd) ? read(fd, buffer, size) : count;
}

static ssize_t try_write(int fd, const char *buffer, size_t size)
{
    ssize_t count = send(fd, buffer, size, MSG_DONTWAIT | MSG_NOSIGNAL);
    return count < 0 && errno == ENOTSOCK && make_nonblocking(fd) ? write(fd, buffer, size) : count;
}

heist_status heist_read(int fd, void *buffer, size_t size, size_t *done, heist_time deadline)
{
    heist_status status = HEIST_OK;
    ssize_t count = 0;
    while (status == HEIST_OK && size && (count = try_read(fd, buffer, size)) < 0)
        status = recover(fd, POLLIN, deadline);
    *done = count < 0 ? 0 : (size_t)count;
    return status;
}

heist_status heist_write(int fd, const void *buffer, size_t size, size_t *done, heist_time deadline)
{
    heist_status status = HEIST_OK;
    size_t written = 0;
    while (status == HEIST_OK && written < size) {
        ssize_t count = try_write(fd, (const char *)buffer + written, size - written);
        if (count < 0)
            status = recover(fd, POLLOUT, deadline);
        else
            written += (size_t)count;
    }
    if (done)
        *done = written;
    return status;
}
