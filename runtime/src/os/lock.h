/* The lock of the runtime's short critical sections. It spins briefly and then sleeps, so a
 * holder that loses its processor does not make the others burn theirs. Never held across a
 * park. All zero is unlocked. The release is the last access, so the next holder may free it. */
#ifndef HEIST_OS_LOCK_H
#define HEIST_OS_LOCK_H

#include "os/futex.h"

#include <stdatomic.h>

enum {
    HEIST_LOCK_FREE,
    HEIST_LOCK_HELD,
    HEIST_LOCK_CONTENDED
};

typedef struct heist_lock {
    _Atomic(uint32_t) word;
} heist_lock;

void heist_lock_contended(heist_lock *lock);

static inline bool heist_lock_try(heist_lock *lock)
{
    uint32_t expected = HEIST_LOCK_FREE;
    return atomic_compare_exchange_strong_explicit(&lock->word, &expected, HEIST_LOCK_HELD,
                                                   memory_order_acquire, memory_order_relaxed);
}

static inline void heist_lock_acquire(heist_lock *lock)
{
    if (!heist_lock_try(lock))
        heist_lock_contended(lock);
}

static inline void heist_lock_release(heist_lock *lock)
{
    if (atomic_exchange_explicit(&lock->word, HEIST_LOCK_FREE, memory_order_release) ==
        HEIST_LOCK_CONTENDED)
        heist_futex_wake(&lock->word);
}

#endif
