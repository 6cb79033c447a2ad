/* An event that happens once, with one waiter, in one word: 0, the waiter's address, or done. */
#ifndef HEIST_PARK_COMPLETION_H
#define HEIST_PARK_COMPLETION_H

#include "park/waiter.h"

#define HEIST_COMPLETE ((uintptr_t)1)

/* Acquire pairs with heist_complete: the work's results are visible. */
static inline bool heist_is_complete(_Atomic(uintptr_t) *completion)
{
    return atomic_load_explicit(completion, memory_order_acquire) == HEIST_COMPLETE;
}

/* The last access to the word and to what holds it. */
static inline void heist_complete(_Atomic(uintptr_t) *completion)
{
    uintptr_t waiter = atomic_exchange_explicit(completion, HEIST_COMPLETE, memory_order_acq_rel);
    if (waiter)
        heist_waiter_wake((heist_waiter *)waiter, HEIST_SIGNALLED);
}

/* Asks for a signal on completion; false if it is complete. After true, the caller parks and
 * then calls heist_waiter_retract with its own address as the mark. It is seq_cst so that a
 * worker that forks within the awaited task either finds the waiter here or is seen by it. */
static inline bool heist_completion_watch(_Atomic(uintptr_t) *completion, heist_waiter *self)
{
    uintptr_t nobody = 0;
    return atomic_compare_exchange_strong_explicit(completion, &nobody, (uintptr_t)self,
                                                   memory_order_seq_cst, memory_order_acquire);
}

#endif
