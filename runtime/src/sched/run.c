#include "sched/run.h"

#include "worker/group.h"

static void recycle(heist_worker *self, heist_record *record)
{
    if (record->owner == self->place.index)
        heist_records_put(&self->records, record);
    else
        heist_records_return(&self->place.pool->workers[record->owner].records, record);
}

static void run_children(heist_worker *self, heist_place *place, heist_record *record,
                         uint64_t since)
{
    heist_scope *scope = record->scope.parent;
    heist_group *group = heist_group_of(scope);
    heist_group_share share = {heist_group_state_of(group), 0};
    heist_strand outer = self->strand;
    self->strand = (heist_strand){scope, &share};
    do {
        if (!heist_group_cancelled(group))
            heist_record_call(self, place, record, scope);
        recycle(self, record);
        share.unspent++;
    } while (since != HEIST_ONLY_THIS_ONE && (record = self->sched->pop(self, since, scope)));
    self->strand = outer;
    heist_group_uncount(share.group, share.unspent);
}

void heist_record_run(heist_worker *self, heist_place *place, heist_record *record, uint64_t since)
{
    if (record->grouped) {
        run_children(self, place, record, since);
        return;
    }
    heist_strand outer = self->strand;
    self->strand = (heist_strand){&record->scope, NULL};
    heist_record_call(self, place, record, &record->scope);
    self->strand = outer;
    heist_complete(&record->scope.completion);
}
