/* A wait as users see it: the caller's own waiter, a deadline, and cancellation. */
#ifndef HEIST_PARK_BLOCK_H
#define HEIST_PARK_BLOCK_H

#include "os/process.h"
#include "park/waiter.h"

typedef enum heist_patience {
    HEIST_CANCELLABLE, /* ends with HEIST_CANCELLED when the caller's pool is cancelling */
    HEIST_STEADFAST,
} heist_patience;

/* Of the fiber that this thread is running, or of the pool's thread that it is; else NULL. */
extern HEIST_THREAD_LOCAL heist_waiter *heist_current_waiter;

heist_waiter *heist_waiter_self(void);

/* The flag is set before its waiters are poked, and rising from a poke acquires it. */
static inline bool heist_waiter_cancelled(const heist_waiter *self)
{
    return self->cancelling && atomic_load_explicit(self->cancelling, memory_order_relaxed);
}

/* Parks until a signal (HEIST_OK), the deadline or cancellation. A thread that expects a signal
 * `soon` spins for a moment first. */
heist_status heist_block(heist_waiter *self, heist_time deadline, heist_patience patience,
                         bool soon);

/* Whether the caller may usefully spin for a moment on its own condition before it parks: not
 * if it is a fiber whose worker has other fibers ready, or is the pool's only one. Parking
 * itself also spins briefly before it sleeps in the kernel. */
bool heist_may_spin(void);

#endif
