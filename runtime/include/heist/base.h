/* What every part of libheist shares: outcomes, time, and the context that tasks are passed. */
#ifndef HEIST_BASE_H
#define HEIST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HEIST_API extern "C" __attribute__((visibility("default")))
#else
#define HEIST_API extern __attribute__((visibility("default")))
#endif

/* How a call ended. After any of them, the pool and the object called on remain usable. */
typedef enum heist_status {
    HEIST_OK = 0,
    HEIST_EMPTY,         /* a try form found nothing to take */
    HEIST_FULL,          /* a try form found no room */
    HEIST_BUSY,          /* a try form found the mutex held, or the result not ready */
    HEIST_TOO_LATE,      /* the job has already started, or the item has been taken */
    HEIST_CLOSED,        /* the queue, pool or descriptor is closed */
    HEIST_TIMED_OUT,     /* the deadline passed first */
    HEIST_CANCELLED,     /* the job or group was cancelled, or the caller's pool is cancelling */
    HEIST_INVALID,       /* an argument is outside its stated range */
    HEIST_NO_MEMORY,     /* an allocation failed */
    HEIST_NO_STACK,      /* the kernel refused another guarded stack */
    HEIST_NO_THREAD,     /* the kernel refused another thread */
    HEIST_DEADLOCK,      /* the caller would wait for itself */
    HEIST_WRONG_PROCESS, /* the pool was made before fork(), and has no threads here */
    HEIST_SYSTEM,        /* a system call failed; errno says why */
} heist_status;

/* A sentence fragment that says what `status` means. The text is static. */
HEIST_API const char *heist_status_text(heist_status status);

/* Nanoseconds: a length of time, or a point on the monotonic clock. Deadlines are points, so
 * neither signals nor a change of the wall clock move them. */
typedef int64_t heist_time;

#define HEIST_MICROSECOND INT64_C(1000)
#define HEIST_MILLISECOND INT64_C(1000000)
#define HEIST_SECOND INT64_C(1000000000)
#define HEIST_NEVER INT64_MAX /* the deadline of a wait that has none */

HEIST_API heist_time heist_now(void);

/* The deadline `duration` from now; HEIST_NEVER if that would overflow. */
HEIST_API heist_time heist_after(heist_time duration);

/* Passed to each task and job, which hands it to the calls that it makes itself. It must not be
 * stored or given to another task. Its fields are for libheist's inline code alone. */
typedef struct heist_ctx {
    uint32_t wanted;
    unsigned worker;
} heist_ctx;

typedef struct heist_pool heist_pool;

/* Work in the plain function interface. Results that are not an integer go through `arg`. */
typedef int64_t heist_job(heist_ctx *heist, void *arg);

#endif
