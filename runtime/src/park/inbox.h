/* How other threads hand a worker its woken fibers: a stack that they push to, in one word that
 * also says whether the worker sleeps. A push is then the waker's last access, unless the worker
 * is asleep and waits for its signal, so the pool can be freed as soon as the fiber ends. */
#ifndef HEIST_PARK_INBOX_H
#define HEIST_PARK_INBOX_H

#include "park/waiter.h"

#define HEIST_INBOX_UNATTENDED ((uintptr_t)1)

/* A place in the inbox, and then among the ready fibers. */
typedef struct heist_turn {
    struct heist_turn *next;
} heist_turn;

typedef struct heist_inbox {
    _Atomic(uintptr_t) newest;
    heist_waiter *owner;
} heist_inbox;

static inline void heist_inbox_post(heist_inbox *inbox, heist_turn *turn)
{
    uintptr_t newest = atomic_load_explicit(&inbox->newest, memory_order_relaxed);
    /* Release pairs with heist_inbox_collect, for `next`. */
    do
        turn->next = newest == HEIST_INBOX_UNATTENDED ? NULL : (heist_turn *)newest;
    while (!atomic_compare_exchange_weak_explicit(&inbox->newest, &newest, (uintptr_t)turn,
                                                  memory_order_release, memory_order_relaxed));
    if (newest == HEIST_INBOX_UNATTENDED)
        heist_waiter_wake(inbox->owner, HEIST_SIGNALLED);
}

static inline bool heist_inbox_has_mail(heist_inbox *inbox)
{
    return atomic_load_explicit(&inbox->newest, memory_order_relaxed) != 0;
}

/* By the owner. The newest comes first. */
static inline heist_turn *heist_inbox_collect(heist_inbox *inbox)
{
    return (heist_turn *)atomic_exchange_explicit(&inbox->newest, 0, memory_order_acquire);
}

/* By the owner, around its sleep. Leaving fails if there is mail. */
static inline bool heist_inbox_leave(heist_inbox *inbox)
{
    uintptr_t empty = 0;
    return atomic_compare_exchange_strong_explicit(&inbox->newest, &empty, HEIST_INBOX_UNATTENDED,
                                                   memory_order_relaxed, memory_order_relaxed);
}

static inline void heist_inbox_return(heist_inbox *inbox, uint32_t seen)
{
    heist_waiter_retract(inbox->owner, &inbox->newest, HEIST_INBOX_UNATTENDED, seen);
}

#endif
