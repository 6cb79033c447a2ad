/* What a queue's waiter does before it parks. Parking and waking cost a lock each, and on threads
 * a system call, while the other side is usually only nanoseconds away. No protocol depends on
 * this: it only decides how long to pause between two attempts, and when to stop. */
#ifndef HEIST_SYNC_POLL_H
#define HEIST_SYNC_POLL_H

#include <heist/base.h>

#include <stdatomic.h>

/* How polling has gone for one side of one queue. It is a hint, so updates are relaxed and may
 * be lost. */
typedef struct heist_poll_record {
    _Atomic(uint32_t) failures; /* in a row */
    _Atomic(uint32_t) skips;    /* waits that are to park at once */
} heist_poll_record;

/* One wait. */
typedef struct heist_poll {
    heist_poll_record *record;
    bool roomy; /* the queue is large, so it pays to let items or room collect */
    bool over;
    unsigned round;
    heist_time began;
} heist_poll;

static inline void heist_poll_init(heist_poll_record *record)
{
    atomic_init(&record->failures, 0);
    atomic_init(&record->skips, 0);
}

static inline heist_poll heist_poll_start(heist_poll_record *record, bool roomy)
{
    heist_poll poll = {record, roomy, false, 0, 0};
    return poll;
}

/* Pauses before the next attempt, or returns false, from then on, if it is time to park. */
bool heist_poll_pause(heist_poll *poll);

/* After losing a race for a position: lets the winner keep the cache line for a while. */
void heist_back_off(unsigned *losses);

#endif
