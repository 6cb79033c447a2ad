#include "park/block.h"

#include "os/clock.h"
#include "os/cpu.h"
#include "park/host.h"
#include "park/meter.h"

/* A thread spins for about as long as a sleep and a wake-up would take, and half as long for
 * each time that this was in vain. It does not spin at all while its waker needs its processor. */
#define LONGEST_SPIN (32 * HEIST_MICROSECOND)
#define SHORT_SLEEP (100 * HEIST_MICROSECOND)
#define MOST_VAIN_SPINS 5

HEIST_THREAD_LOCAL heist_waiter *heist_current_waiter;

heist_waiter *heist_waiter_self(void)
{
    static HEIST_THREAD_LOCAL heist_waiter plain_thread;
    return heist_current_waiter ? heist_current_waiter : &plain_thread;
}

bool heist_may_spin(void)
{
    const heist_waiter *self = heist_waiter_self();
    return self->host ? heist_host_may_spin(self->host) : !self->beside_waker;
}

static bool spin(heist_waiter *self, heist_time until)
{
    do {
        for (int i = 0; i < 8; i++) {
            if (atomic_load_explicit(&self->word, memory_order_relaxed))
                return true;
            heist_cpu_relax();
        }
    } while (heist_now() < until);
    return false;
}

static uint32_t spin_then_park(heist_waiter *self, heist_time deadline)
{
    heist_time start = heist_now();
    if (!self->beside_waker &&
        spin(self, heist_earlier(deadline, start + (LONGEST_SPIN >> self->vain_spins)))) {
        self->vain_spins = 0;
        return heist_waiter_rise(self);
    }
    uint32_t seen = heist_waiter_park(self, deadline);
    if (seen && heist_now() - start < SHORT_SLEEP)
        self->vain_spins = 0;
    else if (self->vain_spins < MOST_VAIN_SPINS)
        self->vain_spins++;
    return seen;
}

static heist_status park_until(heist_waiter *self, heist_time deadline, heist_patience patience,
                               bool spinning)
{
    for (;;) {
        if (patience == HEIST_CANCELLABLE && heist_waiter_cancelled(self))
            return HEIST_CANCELLED;
        if (heist_passed(deadline))
            return HEIST_TIMED_OUT;
        uint32_t seen =
            spinning ? spin_then_park(self, deadline) : heist_waiter_park(self, deadline);
        if (seen & HEIST_SIGNALLED)
            return HEIST_OK;
    }
}

heist_status heist_block(heist_waiter *self, heist_time deadline, heist_patience patience,
                         bool soon)
{
    if (self->meter)
        heist_meter_enter(self->meter, HEIST_EVENT_BLOCKED);
    heist_status status = park_until(self, deadline, patience, soon && !self->host);
    if (self->meter)
        heist_meter_enter(self->meter, HEIST_EVENT_BUSY);
    return status;
}
