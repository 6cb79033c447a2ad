/* The one way to stop and be woken, for a thread or a fiber. README.md has the protocol. */
#ifndef HEIST_PARK_WAITER_H
#define HEIST_PARK_WAITER_H

#include "queue/list.h"

#include <heist/base.h>

#include <stdatomic.h>

/* Bits of a waiter's word. Wakers set the first two, and the waiter clears them all. */
enum {
    HEIST_SIGNALLED = 1,   /* sent exactly once, by whoever took the waiter from where it waited */
    HEIST_POKED = 2,       /* "look again": any number of times, to a waiter known to be alive */
    HEIST_ASLEEP = 4,      /* on the futex, or off its stack: the first waker must resume it */
    HEIST_POLLING = 8,     /* in poll(): the first waker must ring its bell */
    HEIST_WAKER_SHIFT = 8, /* above this, the processor of a thread's waker, plus one */
};

/* All zero is a plain thread's. */
typedef struct heist_waiter {
    _Atomic(uint32_t) word;
    int bell;                /* an eventfd, while it may be HEIST_POLLING */
    struct heist_host *host; /* a fiber's worker; NULL for a thread */
    heist_link link;         /* this and `listed` belong to the list that it waits on */
    bool listed;
    bool beside_waker;  /* the thread last woke on its waker's processor: spinning would stall it */
    uint8_t vain_spins; /* how often spinning has lately failed to save a sleep */
    const _Atomic(bool) *cancelling; /* its pool's flag, if it has a pool */
    struct heist_meter *meter;       /* if its waits block a worker */
} heist_waiter;

/* Returns the wakers' bits and clears them: 0 at the deadline, or for no reason. */
uint32_t heist_waiter_park(heist_waiter *self, heist_time deadline);

/* Sets HEIST_SIGNALLED or HEIST_POKED. Setting it is the last access to a running waiter. */
void heist_waiter_wake(heist_waiter *waiter, uint32_t bit);

/* As heist_waiter_rise, for a thread that has been in the kernel. */
uint32_t heist_waiter_rise_from_sleep(heist_waiter *self);

/* For a waiter that knows that a signal is on its way: `seen` is what its last park returned. */
void heist_waiter_await_signal(heist_waiter *self, uint32_t seen);

/* For a waiter that put `mark` in `word`, where the one who replaces it owes a signal: takes it
 * out again, or else waits for that signal. */
void heist_waiter_retract(heist_waiter *self, _Atomic(uintptr_t) *word, uintptr_t mark,
                          uint32_t seen);

/* The fiber's and the poller's halves of parking, in host.c and poller.c. */
void heist_host_suspend(heist_waiter *self, heist_time deadline);
void heist_host_resume(struct heist_host *host, heist_waiter *waiter);
void heist_bell_ring(int bell);

/* Goes to sleep in `state`, unless a waker has come. */
static inline bool heist_waiter_doze(heist_waiter *self, uint32_t state)
{
    uint32_t awake = 0;
    /* Release pairs with the waker's acquire, for `bell`. */
    return atomic_compare_exchange_strong_explicit(&self->word, &awake, state, memory_order_release,
                                                   memory_order_relaxed);
}

/* Acquire pairs with the waker's release: we see what it did before it woke us. */
static inline uint32_t heist_waiter_rise(heist_waiter *self)
{
    return atomic_exchange_explicit(&self->word, 0, memory_order_acquire) &
           ~(uint32_t)(HEIST_ASLEEP | HEIST_POLLING);
}

#endif
