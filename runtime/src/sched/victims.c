#include "sched/victims.h"

void heist_note_locality(heist_worker *self)
{
    heist_pool *pool = self->place.pool;
    if (pool->pinned || pool->layout.farthest == HEIST_SAME_CACHE)
        return;
    heist_locality here = heist_layout_locality(&pool->layout, (unsigned)sched_getcpu());
    _Atomic(heist_locality) *noted = &pool->localities[self->place.index];
    if (atomic_load_explicit(noted, memory_order_relaxed) != here)
        atomic_store_explicit(noted, here, memory_order_relaxed);
}

heist_victims heist_victims_of(heist_worker *thief)
{
    const heist_pool *pool = thief->place.pool;
    thief->random = thief->random * 1664525 + 1013904223;
    return (heist_victims){
        .thief = thief,
        .here = atomic_load_explicit(&pool->localities[thief->place.index], memory_order_relaxed),
        .distance = HEIST_SAME_CACHE,
        .next = (unsigned)((uint64_t)thief->random * pool->worker_count >> 32),
        .left = pool->worker_count,
    };
}

heist_worker *heist_victims_next(heist_victims *victims)
{
    const heist_pool *pool = victims->thief->place.pool;
    for (;;) {
        if (!victims->left) {
            if (victims->distance == pool->layout.farthest)
                return NULL;
            victims->distance++;
            victims->left = pool->worker_count;
        }
        unsigned index = victims->next;
        victims->next = index + 1 == pool->worker_count ? 0 : index + 1;
        victims->left--;
        heist_locality there = atomic_load_explicit(&pool->localities[index], memory_order_relaxed);
        heist_distance distance = heist_distance_between(victims->here, there);
        if (distance > pool->layout.farthest)
            distance = pool->layout.farthest;
        if (distance == victims->distance && &pool->workers[index] != victims->thief)
            return &pool->workers[index];
    }
}

heist_record *heist_steal_from_any(heist_worker *self, const heist_scope *within, bool patient)
{
    heist_victims victims = heist_victims_of(self);
    for (heist_worker *victim; (victim = heist_victims_next(&victims));) {
        heist_record *record = self->sched->steal(self, victim, within, patient);
        if (record)
            return record;
    }
    heist_meter_count(&self->meter.failed_steals);
    return NULL;
}

void heist_note_steal(heist_worker *self, heist_record *record)
{
    heist_scope *awaited = record->grouped ? record->scope.parent : &record->scope;
    uint16_t thief = (uint16_t)self->place.index;
    if (atomic_load_explicit(&awaited->thief, memory_order_relaxed) != thief)
        atomic_store_explicit(&awaited->thief, thief, memory_order_relaxed);
    heist_meter_count(&self->meter.steals);
    heist_meter_trace(&self->meter, HEIST_EVENT_STEAL, record->owner);
}
