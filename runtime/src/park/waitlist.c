#include "park/waitlist.h"

static void unlist(heist_waitlist *list, heist_waiter *waiter)
{
    heist_list_remove(&list->waiters, &waiter->link);
    waiter->listed = false;
    uint32_t length = atomic_load_explicit(&list->length, memory_order_relaxed);
    atomic_store_explicit(&list->length, length - 1, memory_order_relaxed);
}

heist_waiter *heist_waitlist_enter(heist_waitlist *list)
{
    heist_waiter *self = heist_waiter_self();
    heist_list_append(&list->waiters, &self->link);
    self->listed = true;
    uint32_t length = atomic_load_explicit(&list->length, memory_order_relaxed);
    /* The partner of heist_waitlist_occupied. */
    atomic_store_explicit(&list->length, length + 1, memory_order_seq_cst);
    return self;
}

bool heist_waitlist_leave(heist_waitlist *list, heist_lock *lock, heist_waiter *self)
{
    heist_lock_acquire(lock);
    bool taken = !self->listed;
    if (!taken)
        unlist(list, self);
    heist_lock_release(lock);
    if (taken)
        heist_waiter_await_signal(self, 0);
    return taken;
}

heist_status heist_waitlist_park(heist_waitlist *list, heist_lock *lock, heist_waiter *self,
                                 heist_time deadline, heist_patience patience)
{
    heist_status status = heist_block(self, deadline, patience, true);
    return status == HEIST_OK || heist_waitlist_leave(list, lock, self) ? HEIST_OK : status;
}

heist_status heist_waitlist_wait(heist_waitlist *list, heist_lock *lock, heist_time deadline,
                                 heist_patience patience)
{
    heist_waiter *self = heist_waitlist_enter(list);
    heist_lock_release(lock);
    heist_status status = heist_waitlist_park(list, lock, self, deadline, patience);
    heist_lock_acquire(lock);
    return status;
}

heist_woken heist_waitlist_take(heist_waitlist *list, size_t count)
{
    heist_list taken = {NULL, NULL};
    for (; count && list->waiters.first; count--) {
        heist_waiter *waiter = HEIST_OWNER(heist_waiter, link, list->waiters.first);
        unlist(list, waiter);
        heist_list_append(&taken, &waiter->link);
    }
    heist_woken woken = {taken.first};
    return woken;
}

void heist_woken_wake(heist_woken woken)
{
    for (heist_link *link = woken.first, *next; link; link = next) {
        next = link->next;
        heist_waiter_wake(HEIST_OWNER(heist_waiter, link, link), HEIST_SIGNALLED);
    }
}
