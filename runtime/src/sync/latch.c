#include <heist/latch.h>

#include "park/waitlist.h"
#include "sync/settle.h"

#include <stdlib.h>

struct heist_latch {
    /* Reaches zero only under the lock, so a waiter that holds it cannot miss the opening. Each
     * count-down releases, and a load that sees zero acquires them all. */
    _Atomic(size_t) count;
    heist_lock lock;
    heist_waitlist waiters;
};

heist_status heist_latch_create(heist_latch **latch, size_t count)
{
    *latch = calloc(1, sizeof **latch);
    if (!*latch)
        return HEIST_NO_MEMORY;
    atomic_init(&(*latch)->count, count);
    return HEIST_OK;
}

void heist_latch_destroy(heist_latch *latch)
{
    if (!latch)
        return;
    heist_lock_await_release(&latch->lock);
    free(latch);
}

static void open_latch(heist_latch *latch)
{
    heist_lock_acquire(&latch->lock);
    /* Acquires the earlier count-downs on behalf of the waiters that it wakes. */
    (void)atomic_exchange_explicit(&latch->count, 0, memory_order_acq_rel);
    heist_woken woken = heist_waitlist_take(&latch->waiters, SIZE_MAX);
    heist_lock_release(&latch->lock);
    heist_woken_wake(woken);
}

void heist_latch_count_down(heist_latch *latch, size_t steps)
{
    size_t count = atomic_load_explicit(&latch->count, memory_order_relaxed);
    while (count > steps)
        if (atomic_compare_exchange_weak_explicit(&latch->count, &count, count - steps,
                                                  memory_order_release, memory_order_relaxed))
            return;
    if (count)
        open_latch(latch);
}

size_t heist_latch_count(const heist_latch *latch)
{
    return atomic_load_explicit(&latch->count, memory_order_acquire);
}

heist_status heist_latch_wait_until(heist_latch *latch, heist_time deadline)
{
    if (!heist_latch_count(latch))
        return HEIST_OK;
    heist_lock_acquire(&latch->lock);
    heist_waiter *self = heist_latch_count(latch) ? heist_waitlist_enter(&latch->waiters) : NULL;
    heist_lock_release(&latch->lock);
    if (!self)
        return HEIST_OK;
    return heist_waitlist_park(&latch->waiters, &latch->lock, self, deadline, HEIST_CANCELLABLE);
}

heist_status heist_latch_wait(heist_latch *latch)
{
    return heist_latch_wait_until(latch, HEIST_NEVER);
}
