/* `shared`: every fork waits in one FIFO queue, under one lock, and a free worker takes the
 * oldest. Each worker's deque, used under that lock, is only an index of its forks in the queue:
 * it lets a task that waits find its descendants without walking past everybody else's.
 *
 * A stray is a group's child that some task other than the group's owner forked. Its worker may
 * leave it queued and turn to a job that blocks until the group has ended. So the group's waiter
 * is woken for each stray, and looks for strays all through the indexes before it sleeps. */
#include "sched/blocking.h"
#include "sched/victims.h"
#include "worker/activity.h"

static heist_fifo *lock_queue(heist_worker *self)
{
    heist_fifo *queue = &self->place.pool->forks;
    heist_lock_acquire(&queue->lock);
    return queue;
}

/* Takes `record`, which has left the index, out of the queue as well. It may be NULL. */
static heist_record *remove_and_unlock(heist_fifo *queue, heist_record *record)
{
    if (record)
        heist_fifo_remove(queue, &record->link);
    heist_lock_release(&queue->lock);
    return record;
}

static bool push(heist_worker *self, heist_record *record)
{
    heist_scope *parent = record->scope.parent;
    bool stray = record->grouped && parent->parent != self->strand.scope;
    heist_fifo *queue = lock_queue(self);
    if (stray && !parent->has_strays)
        parent->has_strays = true;
    bool indexed = heist_deque_push(&self->deque, record);
    if (indexed)
        heist_fifo_append(queue, &record->link);
    heist_lock_release(&queue->lock);
    if (stray && heist_idle_count(heist_idle_counts(&self->place.pool->idle), HEIST_JOINER))
        heist_crew_wake_joiner(self, parent);
    return indexed;
}

static bool reclaim(heist_worker *self, heist_record *record)
{
    heist_fifo *queue = lock_queue(self);
    return remove_and_unlock(queue, heist_deque_reclaim(&self->deque, record) ? record : NULL);
}

static heist_record *pop(heist_worker *self, uint64_t since, const heist_scope *parent)
{
    if (heist_deque_size(&self->deque) <= 0)
        return NULL;
    heist_fifo *queue = lock_queue(self);
    return remove_and_unlock(queue, heist_deque_pop(&self->deque, since, parent));
}

static heist_record *noted(heist_worker *self, heist_record *record)
{
    if (record && record->owner != self->place.index)
        heist_note_steal(self, record);
    return record;
}

/* With the queue's lock, which makes anyone the owner of the index. */
static heist_record *take_stray(heist_deque *index, const heist_scope *group)
{
    uint32_t top = atomic_load_explicit(&index->top, memory_order_relaxed);
    for (int32_t i = heist_deque_size(index) - 1; i >= 0; i--) {
        heist_record *record = *heist_deque_slot(index, top + (uint32_t)i);
        if (record && record->scope.parent == group && heist_deque_cut_out(index, record))
            return record;
    }
    return NULL;
}

static heist_record *steal(heist_worker *self, heist_worker *victim, const heist_scope *within,
                           bool patient)
{
    if (heist_deque_size(&victim->deque) <= 0)
        return NULL;
    heist_fifo *queue = lock_queue(self);
    heist_record *record = heist_deque_steal(&victim->deque, within, patient);
    if (!record && patient && within && within->has_strays)
        record = take_stray(&victim->deque, within);
    return noted(self, remove_and_unlock(queue, record));
}

static heist_record *take_oldest(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    if (!heist_fifo_length(&pool->forks))
        return NULL;
    heist_fifo *queue = lock_queue(self);
    heist_record *oldest = NULL;
    if (queue->items.first) { /* it is its owner's oldest too */
        unsigned owner = HEIST_OWNER(heist_record, link, queue->items.first)->owner;
        oldest = heist_deque_steal(&pool->workers[owner].deque, NULL, true);
    }
    return noted(self, remove_and_unlock(queue, oldest));
}

static bool look(heist_worker *self, heist_work *work, bool patient)
{
    (void)patient;
    work->job = heist_job_of(heist_fifo_take(&self->place.pool->jobs));
    work->record = work->job ? NULL : take_oldest(self);
    return work->job || work->record;
}

const heist_sched heist_shared_sched = {
    .name = "shared",
    .records_forks = true,
    .in_order = true,
    .push = push,
    .reclaim = reclaim,
    .pop = pop,
    .steal = steal,
    .await = heist_blocking_await,
    .work = heist_blocking_work,
    .look = look,
    .rest = heist_blocking_rest,
    .start = heist_activity_start,
};
