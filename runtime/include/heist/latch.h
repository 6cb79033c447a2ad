/* A count-down latch: it opens, for good, when its count reaches zero. Every function may be
 * called from a plain thread, a task or a fiber. What was written before a count-down is visible
 * to whoever sees the latch open. */
#ifndef HEIST_LATCH_H
#define HEIST_LATCH_H

#include <heist/base.h>

typedef struct heist_latch heist_latch;

/* A `count` of 0 makes it open. On failure `*latch` is NULL. */
HEIST_API heist_status heist_latch_create(heist_latch **latch, size_t count);

/* Allowed as soon as every wait has returned, even if the count-down that opened the latch has
 * not. NULL is fine. */
HEIST_API void heist_latch_destroy(heist_latch *latch);

/* Lowers the count by `steps`, but not below zero. */
HEIST_API void heist_latch_count_down(heist_latch *latch, size_t steps);

/* 0 if it is open. */
HEIST_API size_t heist_latch_count(const heist_latch *latch);

/* HEIST_OK once it is open; otherwise HEIST_TIMED_OUT or HEIST_CANCELLED. */
HEIST_API heist_status heist_latch_wait(heist_latch *latch);
HEIST_API heist_status heist_latch_wait_until(heist_latch *latch, heist_time deadline);

#endif
