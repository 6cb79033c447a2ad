#include "park/block.h"
#include "park/host.h"

#include <heist/sleep.h>

#include <sched.h>

heist_status heist_sleep_until(heist_time deadline)
{
    heist_status status = heist_block(heist_waiter_self(), deadline, HEIST_CANCELLABLE, false);
    return status == HEIST_TIMED_OUT ? HEIST_OK : status;
}

heist_status heist_sleep(heist_time duration)
{
    return heist_sleep_until(heist_after(duration));
}

void heist_yield(void)
{
    heist_waiter *self = heist_current_waiter;
    if (self && self->host)
        heist_host_yield(self);
    else
        sched_yield();
}
