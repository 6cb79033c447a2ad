#include "os/lock.h"

#include "os/cpu.h"

/* The pauses double from 1 to 128: a few microseconds in all. Backing off lets the holder keep
 * the line for several turns, which is most of a busy lock's throughput. */
#ifndef HEIST_LOCK_TRIES
#define HEIST_LOCK_TRIES 8
#endif

void heist_lock_contended(heist_lock *lock)
{
    for (int attempt = 0; attempt < HEIST_LOCK_TRIES; attempt++) {
        for (int i = 0; i < 1 << attempt; i++)
            heist_cpu_relax();
        if (atomic_load_explicit(&lock->word, memory_order_relaxed) == HEIST_LOCK_FREE &&
            heist_lock_try(lock))
            return;
    }
    while (atomic_exchange_explicit(&lock->word, HEIST_LOCK_CONTENDED, memory_order_acquire) !=
           HEIST_LOCK_FREE)
        heist_futex_wait(&lock->word, HEIST_LOCK_CONTENDED, HEIST_NEVER);
}
