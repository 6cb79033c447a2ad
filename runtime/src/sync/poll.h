/* What a queue's waiter does before it parks. Parking and waking cost a lock each, and on threads
 * a system call, while the other side is usually only nanoseconds away. No protocol depends on
 * this: it only decides how long to pause between two looks, and when to stop. */
#ifndef HEIST_SYNC_POLL_H
#define HEIST_SYNC_POLL_H

#include <heist/base.h>

#include <stdatomic.h>

/* The longest that a waiter stays away from the list that puts and takes look at. */
#define HEIST_DOZE (2 * HEIST_MILLISECOND)

/* How waiting has gone for one side of one queue. These are hints, so all accesses are relaxed,
 * and all updates but those of `pollers` may be lost. */
typedef struct heist_poll_record {
    _Atomic(uint32_t) pollers;  /* of a roomy queue */
    _Atomic(uint32_t) failures; /* in a row */
    _Atomic(uint32_t) skips;    /* waits that are not to poll */
    _Atomic(bool) streaming;    /* items moved fast until `sampled_at` */
    _Atomic(heist_time) sampled_at;
    _Atomic(uint64_t) sampled_count;
} heist_poll_record;

/* One wait. */
typedef struct heist_poll {
    heist_poll_record *record;
    bool roomy; /* the queue is large, so it pays to let items or room collect */
    unsigned round;
    heist_time give_up_at;
} heist_poll;

void heist_poll_init(heist_poll_record *record);

heist_poll heist_poll_start(heist_poll_record *record, bool roomy);

/* Pauses before the next look, or returns false if it is time to stop. */
bool heist_poll_pause(heist_poll *poll);

void heist_poll_end(heist_poll *poll, bool succeeded);

/* Whether someone on this side is polling. */
bool heist_poll_is_attended(const heist_poll_record *record);

/* Whether items move so fast that a second waiter would only get in the way. `moved` counts them.
 */
bool heist_poll_is_streaming(heist_poll_record *record, const _Atomic(uint64_t) *moved);

/* After losing a race for a position: lets the winner keep the cache line for a while. */
void heist_back_off(unsigned *losses);

#endif
