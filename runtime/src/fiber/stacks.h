/* One worker's share of a depot: a few stacks that are still in its cache, and a few promises.
 * With these, starting and ending a short fiber touches nothing that other workers write. */
#ifndef HEIST_FIBER_STACKS_H
#define HEIST_FIBER_STACKS_H

#include "fiber/depot.h"

enum {
    HEIST_KEPT_STACKS = 8,
    HEIST_PROMISE_BATCH = 64
};

typedef struct heist_stacks {
    heist_depot *depot;
    size_t promises;
    size_t kept_count;
    char *kept[HEIST_KEPT_STACKS];
} heist_stacks;

/* Takes one promise, for any worker to draw on. */
static inline bool heist_stacks_promise(heist_stacks *stacks)
{
    if (!stacks->promises)
        stacks->promises = heist_depot_promise(stacks->depot, HEIST_PROMISE_BATCH);
    if (!stacks->promises)
        return false;
    stacks->promises--;
    return true;
}

static inline void heist_stacks_cancel_promise(heist_stacks *stacks)
{
    if (++stacks->promises == (size_t)2 * HEIST_PROMISE_BATCH) {
        heist_depot_cancel_promises(stacks->depot, HEIST_PROMISE_BATCH);
        stacks->promises -= HEIST_PROMISE_BATCH;
    }
}

/* By a worker that goes idle, so that nobody is refused a stack while free ones are held here. */
static inline void heist_stacks_cancel_promises(heist_stacks *stacks)
{
    if (stacks->promises)
        heist_depot_cancel_promises(stacks->depot, stacks->promises);
    stacks->promises = 0;
}

/* Spends a promise. */
static inline char *heist_stacks_draw(heist_stacks *stacks)
{
    if (!stacks->kept_count)
        return heist_depot_draw(stacks->depot);
    heist_stacks_cancel_promise(stacks);
    return stacks->kept[--stacks->kept_count];
}

/* Without a promise. NULL if the kernel has no more. */
static inline char *heist_stacks_take(heist_stacks *stacks)
{
    if (stacks->kept_count)
        return stacks->kept[--stacks->kept_count];
    return heist_depot_promise(stacks->depot, 1) ? heist_depot_draw(stacks->depot) : NULL;
}

static inline void heist_stacks_give_back(heist_stacks *stacks, char *stack)
{
    if (stacks->kept_count < HEIST_KEPT_STACKS)
        stacks->kept[stacks->kept_count++] = stack;
    else
        heist_depot_give_back(stacks->depot, stack);
}

static inline void heist_stacks_keep_none(heist_stacks *stacks)
{
    while (stacks->kept_count)
        heist_depot_give_back(stacks->depot, stacks->kept[--stacks->kept_count]);
}

#endif
