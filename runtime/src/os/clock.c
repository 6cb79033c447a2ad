#include "os/clock.h"

heist_time heist_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * HEIST_SECOND + now.tv_nsec;
}

heist_time heist_after(heist_time duration)
{
    heist_time now = heist_now();
    return duration > HEIST_NEVER - now ? HEIST_NEVER : now + duration;
}
