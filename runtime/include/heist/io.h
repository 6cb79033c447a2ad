/* Sockets and pipes, from a plain thread, a task or a fiber. A fiber parks, and its worker goes
 * on. Each call takes a deadline, or HEIST_NEVER, and may return HEIST_TIMED_OUT,
 * HEIST_CANCELLED, or HEIST_SYSTEM with errno set.
 *
 * A descriptor that is closed during a wait ends it with HEIST_CLOSED within a second.
 * Connect, accept, and reading or writing anything but a socket leave it non-blocking. */
#ifndef HEIST_IO_H
#define HEIST_IO_H

#include <heist/base.h>

#include <sys/socket.h>

/* Waits until a read or a write would not block: for descriptors that another library uses. */
HEIST_API heist_status heist_wait_readable(int fd, heist_time deadline);
HEIST_API heist_status heist_wait_writable(int fd, heist_time deadline);

HEIST_API heist_status heist_connect(int fd, const struct sockaddr *address, socklen_t length,
                                     heist_time deadline);

/* The new socket is non-blocking and closed on exec. */
HEIST_API heist_status heist_accept(int listener, int *fd, heist_time deadline);

/* Reads at least one byte and at most `size`. `*done` is 0 with HEIST_OK at the end of input. */
HEIST_API heist_status heist_read(int fd, void *buffer, size_t size, size_t *done,
                                  heist_time deadline);

/* Writes all `size` bytes. `done` may be NULL, and counts those written also on an error.
 * A socket whose peer has gone gives EPIPE without the signal; a pipe raises it as usual. */
HEIST_API heist_status heist_write(int fd, const void *buffer, size_t size, size_t *done,
                                   heist_time deadline);

#endif
