#include "park/idle.h"

/* With the lock. */
static void unlist(heist_idle *idle, heist_sleeper *sleeper)
{
    heist_list_remove(&idle->sleepers, &sleeper->link);
    sleeper->listed = false;
    heist_idle_remove(idle, HEIST_SLEEPER - HEIST_SEARCHER);
}

unsigned heist_idle_wake(heist_idle *idle, unsigned searchers)
{
    for (unsigned woken = 0; woken < searchers; woken++) {
        heist_sleeper *sleeper = NULL;
        heist_lock_acquire(&idle->lock);
        if (idle->sleepers.last &&
            heist_idle_count(heist_idle_counts(idle), HEIST_SEARCHER) < searchers) {
            /* The last to lie down has the warmest cache. */
            sleeper = HEIST_OWNER(heist_sleeper, link, idle->sleepers.last);
            unlist(idle, sleeper);
        }
        heist_lock_release(&idle->lock);
        if (!sleeper)
            return woken;
        heist_waiter_wake(sleeper->waiter, HEIST_POKED);
    }
    return searchers;
}

void heist_idle_lie_down(heist_idle *idle, heist_sleeper *self)
{
    heist_lock_acquire(&idle->lock);
    heist_list_append(&idle->sleepers, &self->link);
    self->listed = true;
    heist_idle_add(idle, HEIST_SLEEPER - HEIST_SEARCHER);
    heist_lock_release(&idle->lock);
}

void heist_idle_get_up(heist_idle *idle, heist_sleeper *self)
{
    heist_lock_acquire(&idle->lock);
    if (self->listed)
        unlist(idle, self);
    heist_lock_release(&idle->lock);
}
