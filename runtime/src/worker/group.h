/* The inside of a heist_group: a scope, and a count of the children that have not ended.
 *
 * The count is one line that all workers would write at every fork. So a worker that runs a
 * group's children holds a share of it: it adds a batch at once, spends that on forks, earns it
 * back as children end, and returns the rest when it turns to other work. */
#ifndef HEIST_WORKER_GROUP_H
#define HEIST_WORKER_GROUP_H

#include "park/completion.h"
#include "worker/worker.h"

typedef struct heist_group_state {
    heist_scope scope;
    uint64_t since; /* the serial of its worker's first fork after heist_group_init */
    char apart_from_what_is_read[64];
    _Atomic(uint64_t) pending; /* children and unspent shares, and one until the wait begins */
} heist_group_state;

typedef struct heist_group_share {
    heist_group_state *group;
    uint64_t unspent;
} heist_group_share;

enum {
    HEIST_SHARE_BATCH = 256
};

_Static_assert(sizeof(heist_group_state) <= sizeof(((heist_group *)0)->opaque), "it must fit");

static inline heist_group_state *heist_group_state_of(heist_group *group)
{
    return (heist_group_state *)(void *)group->opaque;
}

static inline heist_group *heist_group_of(heist_scope *scope)
{
    return HEIST_OWNER(heist_group, opaque, scope);
}

/* The caller holds a count already, or is the task that has yet to wait: hence relaxed. */
static inline void heist_group_count_child(heist_group_state *group, heist_group_share *share)
{
    if (!share || share->group != group) {
        atomic_fetch_add_explicit(&group->pending, 1, memory_order_relaxed);
        return;
    }
    if (!share->unspent) {
        atomic_fetch_add_explicit(&group->pending, HEIST_SHARE_BATCH, memory_order_relaxed);
        share->unspent = HEIST_SHARE_BATCH;
    }
    share->unspent--;
}

/* Each release is acquired by the last, which hands all the children's work to the waiter. */
static inline void heist_group_uncount(heist_group_state *group, uint64_t count)
{
    if (atomic_fetch_sub_explicit(&group->pending, count, memory_order_acq_rel) == count)
        heist_complete(&group->scope.completion);
}

#endif
