#include "sched/deques.h"

#include "sched/victims.h"

heist_record *heist_deques_pop(heist_worker *self, uint64_t since, const heist_scope *parent)
{
    return heist_deque_pop(&self->deque, since, parent);
}

heist_record *heist_deques_steal(heist_worker *self, heist_worker *victim,
                                 const heist_scope *within, bool patient)
{
    heist_record *record = heist_deque_steal(&victim->deque, within, patient);
    if (record)
        heist_note_steal(self, record);
    return record;
}

bool heist_deques_look_near(heist_worker *self, heist_work *work)
{
    work->record = self->sched->pop(self, 0, NULL);
    work->job = work->record ? NULL : heist_job_of(heist_fifo_take(&self->place.pool->jobs));
    return work->record || work->job;
}

bool heist_deques_look(heist_worker *self, heist_work *work, bool patient)
{
    return heist_deques_look_near(self, work) ||
           (work->record = heist_steal_from_any(self, NULL, patient));
}
