/* What lets an object be destroyed while the call that signalled it is still returning. */
#ifndef HEIST_SYNC_SETTLE_H
#define HEIST_SYNC_SETTLE_H

#include "os/lock.h"

/* The signal is given under `lock`, and releasing it is the signaller's last access. */
static inline void heist_lock_await_release(heist_lock *lock)
{
    heist_lock_acquire(lock);
    heist_lock_release(lock);
}

#endif
