/* A worker's counters and its tracer. Only that worker writes them. */
#ifndef HEIST_PARK_METER_H
#define HEIST_PARK_METER_H

#include "os/lock.h"

#include <heist/pool.h>
#include <heist/trace.h>

enum {
    HEIST_STATE_COUNT = HEIST_EVENT_BLOCKED - HEIST_EVENT_BUSY + 1
};

typedef struct heist_meter {
    heist_tracer tracer;
    _Atomic(uint64_t) tasks_recorded, steals, failed_steals, sleeps, wakeups, fiber_switches;
    unsigned worker;
    heist_lock lock; /* over the rest, so that a reader's times add up */
    heist_event state;
    heist_time since;
    heist_time spent[HEIST_STATE_COUNT];
} heist_meter;

/* Returns the count before. */
static inline uint64_t heist_meter_count(_Atomic(uint64_t) *counter)
{
    uint64_t before = atomic_load_explicit(counter, memory_order_relaxed);
    atomic_store_explicit(counter, before + 1, memory_order_relaxed);
    return before;
}

static inline void heist_meter_trace(const heist_meter *meter, heist_event event, uintptr_t id)
{
    if (__builtin_expect(meter->tracer.event != NULL, 0))
        meter->tracer.event(meter->tracer.arg, meter->worker, event, id);
}

/* `state` is one of the four events from HEIST_EVENT_BUSY on. Returns the time. */
heist_time heist_meter_enter(heist_meter *meter, heist_event state);
void heist_meter_read(heist_meter *meter, heist_counters *counters);

#endif
