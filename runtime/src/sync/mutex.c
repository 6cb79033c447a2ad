#include <heist/mutex.h>

#include "os/cpu.h"
#include "park/waitlist.h"
#include "sync/settle.h"

#include <stdlib.h>

enum {
    HELD = 1,
    AWAITED = 2, /* the next unlock must look at the list; changed only under the lock */
    SPINS = 40,
};

struct heist_mutex {
    _Atomic(uint32_t) state; /* setting HELD acquires what clearing it released */
    heist_lock lock;
    heist_waitlist waiters;
};

heist_status heist_mutex_create(heist_mutex **mutex)
{
    *mutex = calloc(1, sizeof **mutex);
    return *mutex ? HEIST_OK : HEIST_NO_MEMORY;
}

void heist_mutex_destroy(heist_mutex *mutex)
{
    if (!mutex)
        return;
    heist_lock_await_release(&mutex->lock);
    free(mutex);
}

heist_status heist_mutex_try_lock(heist_mutex *mutex)
{
    if (atomic_fetch_or_explicit(&mutex->state, HELD, memory_order_acquire) & HELD)
        return HEIST_BUSY;
    return HEIST_OK;
}

static bool spin_for(heist_mutex *mutex)
{
    for (int spins = heist_may_spin() ? SPINS : 0; spins > 0; spins--) {
        heist_cpu_relax();
        if (!(atomic_load_explicit(&mutex->state, memory_order_relaxed) & HELD) &&
            heist_mutex_try_lock(mutex) == HEIST_OK)
            return true;
    }
    return false;
}

/* An unlock clears AWAITED and wakes one waiter, who sets it again whether it wins or loses. So
 * only one is on its way at a time, and none is forgotten. */
static heist_status wait_for(heist_mutex *mutex, heist_time deadline)
{
    heist_status status = HEIST_OK;
    heist_lock_acquire(&mutex->lock);
    while (status == HEIST_OK &&
           atomic_fetch_or_explicit(&mutex->state, HELD | AWAITED, memory_order_acquire) & HELD)
        status = heist_waitlist_wait(&mutex->waiters, &mutex->lock, deadline, HEIST_STEADFAST);
    heist_lock_release(&mutex->lock);
    return status;
}

heist_status heist_mutex_lock_until(heist_mutex *mutex, heist_time deadline)
{
    if (heist_mutex_try_lock(mutex) == HEIST_OK || spin_for(mutex))
        return HEIST_OK;
    return wait_for(mutex, deadline);
}

void heist_mutex_lock(heist_mutex *mutex)
{
    (void)heist_mutex_lock_until(mutex, HEIST_NEVER);
}

heist_status heist_mutex_unlock(heist_mutex *mutex)
{
    uint32_t state = HELD;
    if (atomic_compare_exchange_strong_explicit(&mutex->state, &state, 0, memory_order_release,
                                                memory_order_relaxed))
        return HEIST_OK;
    if (!(state & HELD))
        return HEIST_INVALID;
    heist_lock_acquire(&mutex->lock);
    atomic_store_explicit(&mutex->state, 0, memory_order_release);
    heist_woken woken = heist_waitlist_take(&mutex->waiters, 1);
    heist_lock_release(&mutex->lock);
    heist_woken_wake(woken);
    return HEIST_OK;
}
