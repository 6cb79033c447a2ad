/* heist_time as the kernel takes it. */
#ifndef HEIST_OS_CLOCK_H
#define HEIST_OS_CLOCK_H

#include <heist/base.h>

#include <time.h>

/* A negative time becomes zero. */
static inline struct timespec heist_timespec(heist_time time)
{
    struct timespec parts = {0, 0};
    if (time > 0) {
        parts.tv_sec = (time_t)(time / HEIST_SECOND);
        parts.tv_nsec = (long)(time % HEIST_SECOND);
    }
    return parts;
}

static inline heist_time heist_earlier(heist_time a, heist_time b)
{
    return a < b ? a : b;
}

static inline bool heist_passed(heist_time deadline)
{
    return deadline != HEIST_NEVER && (deadline <= 0 || deadline <= heist_now());
}

#endif
