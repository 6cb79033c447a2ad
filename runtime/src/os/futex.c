#include "os/futex.h"

#include "os/clock.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

void heist_futex_wait(_Atomic(uint32_t) *word, uint32_t expected, heist_time deadline)
{
    int saved = errno;
    /* Only the bitset form takes an absolute time, which is on the monotonic clock. */
    struct timespec until = heist_timespec(deadline);
    syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected,
            deadline == HEIST_NEVER ? NULL : &until, NULL, FUTEX_BITSET_MATCH_ANY);
    errno = saved;
}

void heist_futex_wake(_Atomic(uint32_t) *word)
{
    int saved = errno;
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    errno = saved;
}
