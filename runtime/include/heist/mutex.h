/* A mutex that parks a fiber and blocks anything else, and that may be held across any wait.
 * Every function may be called from a plain thread, a task or a fiber. It is not recursive, and a
 * newcomer may overtake those who wait. */
#ifndef HEIST_MUTEX_H
#define HEIST_MUTEX_H

#include <heist/base.h>

typedef struct heist_mutex heist_mutex;

/* On failure `*mutex` is NULL. */
HEIST_API heist_status heist_mutex_create(heist_mutex **mutex);

/* Allowed once nobody holds or waits for it, even if an earlier holder's unlock has not yet
 * returned. NULL is fine. */
HEIST_API void heist_mutex_destroy(heist_mutex *mutex);

/* Cancelling a pool does not end these waits, so that cleaning up can still lock. */
HEIST_API void heist_mutex_lock(heist_mutex *mutex);
HEIST_API heist_status heist_mutex_lock_until(heist_mutex *mutex, heist_time deadline);

/* HEIST_BUSY if it is held. */
HEIST_API heist_status heist_mutex_try_lock(heist_mutex *mutex);

/* HEIST_INVALID if it is not held. */
HEIST_API heist_status heist_mutex_unlock(heist_mutex *mutex);

#endif
