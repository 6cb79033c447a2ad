/* Running a recorded fork away from its join. */
#ifndef HEIST_SCHED_RUN_H
#define HEIST_SCHED_RUN_H

#include "sched/sched.h"

/* For heist_record_run: the worker does not go on to any other child of the group. */
#define HEIST_ONLY_THIS_ONE UINT64_MAX

static inline void heist_record_call(heist_worker *self, heist_place *place, heist_record *record,
                                     const heist_scope *id)
{
    heist_meter_trace(&self->meter, HEIST_EVENT_BEGIN, (uintptr_t)id);
    record->run(&place->ctx, heist_record_frame(record));
    heist_meter_trace(&self->meter, HEIST_EVENT_END, (uintptr_t)id);
}

/* Runs it with the context `place`, and completes it. After a group's child, it goes on with
 * those of the same group that are newest in its own deque, from the serial `since` on. */
void heist_record_run(heist_worker *self, heist_place *place, heist_record *record, uint64_t since);

#endif
