#include "park/waiter.h"

#include "os/futex.h"

#include <sched.h>

static uint32_t own_processor(void)
{
    return (uint32_t)(sched_getcpu() + 1);
}

uint32_t heist_waiter_rise_from_sleep(heist_waiter *self)
{
    uint32_t seen = heist_waiter_rise(self);
    self->beside_waker = seen >> HEIST_WAKER_SHIFT == own_processor();
    return seen;
}

uint32_t heist_waiter_park(heist_waiter *self, heist_time deadline)
{
    if (!heist_waiter_doze(self, HEIST_ASLEEP))
        return heist_waiter_rise(self);
    if (self->host) {
        heist_host_suspend(self, deadline);
        return heist_waiter_rise(self);
    }
    heist_futex_wait(&self->word, HEIST_ASLEEP, deadline);
    return heist_waiter_rise_from_sleep(self);
}

void heist_waiter_wake(heist_waiter *waiter, uint32_t bit)
{
    struct heist_host *host = waiter->host;
    if (!host)
        bit |= own_processor() << HEIST_WAKER_SHIFT;
    uint32_t before = atomic_fetch_or_explicit(&waiter->word, bit, memory_order_acq_rel);
    /* A fiber or a poller cannot go on until we have done this; a futex is only an address. */
    if (before == HEIST_ASLEEP && host)
        heist_host_resume(host, waiter);
    else if (before == HEIST_ASLEEP)
        heist_futex_wake(&waiter->word);
    else if (before == HEIST_POLLING)
        heist_bell_ring(waiter->bell);
}

void heist_waiter_await_signal(heist_waiter *self, uint32_t seen)
{
    while (!(seen & HEIST_SIGNALLED))
        seen = heist_waiter_park(self, HEIST_NEVER);
}

void heist_waiter_retract(heist_waiter *self, _Atomic(uintptr_t) *word, uintptr_t mark,
                          uint32_t seen)
{
    if (!(seen & HEIST_SIGNALLED) &&
        !atomic_compare_exchange_strong_explicit(word, &mark, 0, memory_order_relaxed,
                                                 memory_order_relaxed))
        heist_waiter_await_signal(self, seen);
}
