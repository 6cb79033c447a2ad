/* A pool's workers that have nothing to do, and the rule for waking them. README.md has the
 * protocol. All zero is a pool whose workers are all busy. */
#ifndef HEIST_PARK_IDLE_H
#define HEIST_PARK_IDLE_H

#include "os/lock.h"
#include "park/waiter.h"

/* Three counts share one word, so that a fork learns all that it needs from one load. */
#define HEIST_SEARCHER ((uint64_t)1)      /* awake, and will take any work */
#define HEIST_SLEEPER ((uint64_t)1 << 16) /* on the list, and will take any work once woken */
#define HEIST_JOINER ((uint64_t)1 << 32)  /* asleep in a join; takes only its descendants */

typedef struct heist_idle {
    _Atomic(uint64_t) counts; /* every access is seq_cst: the partner of each publication of work */
    heist_lock lock;          /* over the list, and changes to the count of sleepers */
    heist_list sleepers;
} heist_idle;

/* A worker's entry in the list. */
typedef struct heist_sleeper {
    heist_link link;
    bool listed;
    heist_waiter *waiter;
} heist_sleeper;

static inline uint64_t heist_idle_counts(heist_idle *idle)
{
    return atomic_load_explicit(&idle->counts, memory_order_seq_cst);
}

static inline unsigned heist_idle_count(uint64_t counts, uint64_t kind)
{
    return (unsigned)(counts / kind & UINT16_MAX);
}

/* Both return the counts afterwards. `kind` is a searcher or a joiner. */
static inline uint64_t heist_idle_add(heist_idle *idle, uint64_t kind)
{
    return atomic_fetch_add_explicit(&idle->counts, kind, memory_order_seq_cst) + kind;
}

static inline uint64_t heist_idle_remove(heist_idle *idle, uint64_t kind)
{
    return atomic_fetch_sub_explicit(&idle->counts, kind, memory_order_seq_cst) - kind;
}

/* Whether new work would go unseen unless somebody is woken. */
static inline bool heist_idle_needs_waking(uint64_t counts)
{
    return !heist_idle_count(counts, HEIST_SEARCHER) && heist_idle_count(counts, HEIST_SLEEPER);
}

/* Turns sleepers into searchers until `searchers` are searching. Returns how many it woke. */
unsigned heist_idle_wake(heist_idle *idle, unsigned searchers);

/* A searcher becomes a sleeper. It then looks for work once more before it parks. */
void heist_idle_lie_down(heist_idle *idle, heist_sleeper *self);

/* It is a searcher again, whether it was woken from the list or not. */
void heist_idle_get_up(heist_idle *idle, heist_sleeper *self);

#endif
