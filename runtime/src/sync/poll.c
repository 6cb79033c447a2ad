#include "sync/poll.h"

#include "os/cpu.h"
#include "park/waitlist.h"

#include <heist/sleep.h>

#include <sched.h>

#define PATIENCE (20 * HEIST_MICROSECOND) /* about the cost of a sleep and a wake-up */
#define SAMPLE_PERIOD (100 * HEIST_MICROSECOND)
#define STREAMING_GAP (4 * HEIST_MICROSECOND) /* between items: too short to wake a thread in */

#define GET(field) atomic_load_explicit(&(field), memory_order_relaxed)
#define SET(field, value) atomic_store_explicit(&(field), value, memory_order_relaxed)

enum {
    SPINS_FOR_ONE = 128,
    YIELDS_FOR_ONE = 2,
    SPINS_FOR_MANY = 2,
    TURNS_FOR_MANY = 32, /* of each such spin: time for some dozens of items */
    MOST_FAILURES = 6,   /* then one wait in 64 polls */
    FIRST_BACK_OFF = 16, /* turns */
    BACK_OFF_DOUBLINGS = 4,
};

static void relax(unsigned turns)
{
    while (turns--)
        heist_cpu_relax();
}

void heist_poll_init(heist_poll_record *record)
{
    atomic_init(&record->pollers, 0);
    atomic_init(&record->failures, 0);
    atomic_init(&record->skips, 0);
    atomic_init(&record->streaming, false);
    atomic_init(&record->sampled_at, 0);
    atomic_init(&record->sampled_count, 0);
}

heist_poll heist_poll_start(heist_poll_record *record, bool roomy)
{
    if (roomy)
        atomic_fetch_add_explicit(&record->pollers, 1, memory_order_relaxed);
    return (heist_poll){.record = record, .roomy = roomy};
}

/* In a small queue each item counts. If the other side needs this processor, a yield is the
 * cheapest way to let it run. */
static bool pause_for_one(unsigned round)
{
    bool spins = heist_may_spin();
    if (round >= (spins ? SPINS_FOR_ONE : YIELDS_FOR_ONE))
        return false;
    if (!spins)
        heist_yield();
    else if (round == SPINS_FOR_ONE / 2)
        sched_yield(); /* the other side may be another worker on this processor */
    else
        heist_cpu_relax();
    return true;
}

/* A waiter that looked all the time would follow the other side slot by slot, and the two would
 * pass a cache line back and forth for every item. */
static bool pause_for_many(heist_poll *poll, unsigned round)
{
    bool spins = heist_may_spin();
    if (round < SPINS_FOR_MANY) {
        if (spins)
            relax(TURNS_FOR_MANY);
        else
            heist_yield();
        return true;
    }
    heist_time now = heist_now();
    if (round == SPINS_FOR_MANY)
        poll->give_up_at = now + PATIENCE;
    if (now > poll->give_up_at)
        return false;
    /* With no other fiber to run, the other side's worker may be the one that needs the processor.
     */
    if (spins)
        sched_yield();
    else
        heist_yield();
    return true;
}

bool heist_poll_pause(heist_poll *poll)
{
    uint32_t skips = poll->round ? 0 : GET(poll->record->skips);
    if (skips) {
        SET(poll->record->skips, skips - 1);
        return false;
    }
    unsigned round = poll->round++;
    return poll->roomy ? pause_for_many(poll, round) : pause_for_one(round);
}

/* Each failure in a row doubles the number of waits that go without polling. */
void heist_poll_end(heist_poll *poll, bool succeeded)
{
    heist_poll_record *record = poll->record;
    uint32_t failures = GET(record->failures);
    if (succeeded && failures) {
        SET(record->failures, 0);
    } else if (!succeeded && poll->round) {
        SET(record->skips, (1U << failures) - 1);
        SET(record->failures, failures + (failures < MOST_FAILURES));
    }
    if (poll->roomy)
        atomic_fetch_sub_explicit(&record->pollers, 1, memory_order_relaxed);
}

bool heist_poll_is_attended(const heist_poll_record *record)
{
    return GET(record->pollers) != 0;
}

bool heist_poll_is_streaming(heist_poll_record *record, const _Atomic(uint64_t) *moved)
{
    heist_time now = heist_now(), elapsed = now - GET(record->sampled_at);
    if (elapsed >= SAMPLE_PERIOD) {
        uint64_t count = GET(*moved);
        SET(record->streaming,
            count - GET(record->sampled_count) > (uint64_t)(elapsed / STREAMING_GAP));
        SET(record->sampled_count, count);
        SET(record->sampled_at, now);
    }
    return GET(record->streaming);
}

void heist_back_off(unsigned *losses)
{
    relax((unsigned)FIRST_BACK_OFF << *losses);
    if (*losses < BACK_OFF_DOUBLINGS)
        ++*losses;
}
