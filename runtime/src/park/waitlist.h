/* A list of parked threads and fibers, first in, first out: what every latch, future, mutex and
 * queue waits on. All zero is empty. park/README.md has the protocol.
 *
 * To wait:                                   To wake:
 *     heist_lock_acquire(lock);                  heist_lock_acquire(lock);
 *     while (!condition)                         make the condition true;
 *         heist_waitlist_wait(...);              heist_woken woken = heist_waitlist_take(...);
 *     heist_lock_release(lock);                  heist_lock_release(lock);
 *                                                heist_woken_wake(woken);
 *
 * Nothing here points into the waiter's stack, so compact fibers can wait too. */
#ifndef HEIST_PARK_WAITLIST_H
#define HEIST_PARK_WAITLIST_H

#include "os/lock.h"
#include "park/block.h"

typedef struct heist_waitlist {
    heist_list waiters;       /* under the user's lock */
    _Atomic(uint32_t) length; /* written under that lock */
} heist_waitlist;

/* Waiters that have left their list and cannot go on until they are woken. */
typedef struct heist_woken {
    heist_link *first;
} heist_woken;

/* With `lock` held: releases it, parks, and takes it again. HEIST_OK means that a waker took
 * this waiter, so a caller that then gives up must pass the wake-up on. Otherwise
 * HEIST_TIMED_OUT or HEIST_CANCELLED. */
heist_status heist_waitlist_wait(heist_waitlist *list, heist_lock *lock, heist_time deadline,
                                 heist_patience patience);

/* The same in steps, for a condition that changes outside the lock. Enter with the lock held,
 * release it, read the condition again with a seq_cst load, and then either park or leave, without
 * the lock. The waker changes the condition with a seq_cst write and then asks
 * heist_waitlist_occupied: one of the two sees the other. */
heist_waiter *heist_waitlist_enter(heist_waitlist *list);
heist_status heist_waitlist_park(heist_waitlist *list, heist_lock *lock, heist_waiter *self,
                                 heist_time deadline, heist_patience patience);
/* True if a waker had already taken this waiter. */
bool heist_waitlist_leave(heist_waitlist *list, heist_lock *lock, heist_waiter *self);

static inline bool heist_waitlist_occupied(heist_waitlist *list)
{
    return atomic_load_explicit(&list->length, memory_order_seq_cst) != 0;
}

/* With the lock held: takes up to `count` waiters, the longest waiting first. */
heist_woken heist_waitlist_take(heist_waitlist *list, size_t count);

/* After the lock is released. It does not touch the list, which a woken waiter may free. */
void heist_woken_wake(heist_woken woken);

#endif
