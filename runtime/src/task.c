/* The out-of-line half of fork and join, and groups. */
#define HEIST_SELDOM_CALLED_

#include "sched/run.h"
#include "worker/group.h"

#include <heist/task.h>

/* The eager schedulers come through here at every fork, and their cost is its instructions. So
 * each of the three steps has a short form, which saves no registers, for the usual case. */
#define OUT_OF_LINE static __attribute__((noinline))

OUT_OF_LINE void *new_in_full(heist_worker *self, heist_frame_runner *run, size_t size)
{
    if (self->sched->admit && !self->sched->admit(self))
        return NULL;
    heist_record *record = heist_records_take(&self->records, size);
    if (!record)
        return NULL;
    record->run = run;
    return heist_record_frame(record);
}

void *heist_record_new(heist_ctx *heist, heist_frame_runner *run, size_t size)
{
    heist_worker *self = heist_worker_of(heist);
    if (self->sched->admit || size > HEIST_FRAME_ALIGNMENT || !self->records.spare[0])
        return new_in_full(self, run, size);
    heist_record *record = heist_records_take_spare(&self->records, 0);
    record->run = run;
    return heist_record_frame(record);
}

static inline void label(heist_worker *self, heist_record *record, heist_scope *parent,
                         bool grouped)
{
    record->owner = (uint16_t)self->place.index;
    record->grouped = grouped;
    heist_scope_init(&record->scope, parent);
    record->serial = heist_meter_count(&self->meter.tasks_recorded);
}

OUT_OF_LINE void offer_in_full(heist_worker *self, heist_record *record)
{
    heist_scope *parent = record->scope.parent;
    if (record->grouped)
        heist_meter_trace(&self->meter, HEIST_EVENT_GROUP_FORK, (uintptr_t)parent);
    else
        heist_meter_trace(&self->meter, HEIST_EVENT_FORK, (uintptr_t)&record->scope);
    if (self->sched->push ? self->sched->push(self, record)
                          : heist_deque_push(&self->deque, record))
        heist_crew_announce_fork(self, parent);
    else
        heist_record_run(self, &self->place, record, HEIST_ONLY_THIS_ONE);
}

static inline void offer(heist_worker *self, heist_record *record, heist_scope *parent,
                         bool grouped)
{
    label(self, record, parent, grouped);
    if (self->plain_push && heist_deque_push_if_room(&self->deque, record))
        heist_crew_announce_fork(self, parent);
    else
        offer_in_full(self, record);
}

void heist_record_push(heist_ctx *heist, void *frame)
{
    heist_worker *self = heist_worker_of(heist);
    offer(self, heist_record_of(frame), self->strand.scope, false);
}

void heist_record_push_to_group(heist_ctx *heist, void *frame, heist_group *group)
{
    heist_worker *self = heist_worker_of(heist);
    heist_group_state *state = heist_group_state_of(group);
    heist_group_count_child(state, self->strand.share);
    offer(self, heist_record_of(frame), &state->scope, true);
}

OUT_OF_LINE void join_in_full(heist_worker *self, heist_record *record)
{
    heist_meter_trace(&self->meter, HEIST_EVENT_JOIN, (uintptr_t)&record->scope);
    if (self->sched->reclaim ? self->sched->reclaim(self, record)
                             : heist_deque_reclaim(&self->deque, record))
        heist_record_call(self, &self->place, record, &record->scope);
    else
        self->sched->await(self, &record->scope, record->serial);
    heist_meter_trace(&self->meter, HEIST_EVENT_JOINED, (uintptr_t)&record->scope);
}

void heist_record_join(heist_ctx *heist, void *frame)
{
    heist_worker *self = heist_worker_of(heist);
    heist_record *record = heist_record_of(frame);
    if (__builtin_expect(self->plain_reclaim && heist_deque_reclaim(&self->deque, record), 1))
        record->run(heist, frame);
    else
        join_in_full(self, record);
    heist_records_put(&self->records, record);
}

HEIST_TASK(int64_t, call_job, heist_job *, job, void *, arg)
{
    return job(heist, arg);
}

heist_handle heist_fork(heist_ctx *heist, heist_job *job, void *arg)
{
    HEIST_FORK(handle, call_job, job, arg);
    return (heist_handle){handle.recorded, handle.value};
}

int64_t heist_join(heist_ctx *heist, heist_handle handle)
{
    return HEIST_JOIN(handle);
}

void heist_group_init(heist_ctx *heist, heist_group *group)
{
    heist_worker *self = heist_place_of(heist)->worker;
    heist_group_state *state = heist_group_state_of(group);
    group->cancelled = 0;
    heist_scope_init(&state->scope, self ? self->strand.scope : NULL);
    state->since = self ? heist_next_serial(self) : 0;
    atomic_store_explicit(&state->pending, 1, memory_order_relaxed);
}

void heist_group_fork(heist_ctx *heist, heist_group *group, heist_job *job, void *arg)
{
    HEIST_GROUP_FORK(group, call_job, job, arg);
}

heist_status heist_group_wait(heist_ctx *heist, heist_group *group)
{
    heist_worker *self = heist_place_of(heist)->worker;
    heist_group_state *state = heist_group_state_of(group);
    if (self) {
        heist_meter_trace(&self->meter, HEIST_EVENT_JOIN, (uintptr_t)&state->scope);
        /* Acquire pairs with heist_group_uncount, for children that have all ended already. */
        if (atomic_load_explicit(&state->pending, memory_order_acquire) != 1) {
            heist_group_uncount(state, 1);
            self->sched->await(self, &state->scope, state->since);
        }
        heist_meter_trace(&self->meter, HEIST_EVENT_JOINED, (uintptr_t)&state->scope);
    }
    return heist_group_cancelled(group) ? HEIST_CANCELLED : HEIST_OK;
}

void heist_group_cancel(heist_group *group)
{
    __atomic_store_n(&group->cancelled, 1, __ATOMIC_RELAXED);
}
