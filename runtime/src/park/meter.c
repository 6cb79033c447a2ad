#include "park/meter.h"

/* With the lock. */
static heist_time catch_up(heist_meter *meter)
{
    heist_time now = heist_now();
    meter->spent[meter->state - HEIST_EVENT_BUSY] += now - meter->since;
    meter->since = now;
    return now;
}

heist_time heist_meter_enter(heist_meter *meter, heist_event state)
{
    heist_lock_acquire(&meter->lock);
    heist_time now = catch_up(meter);
    meter->state = state;
    heist_lock_release(&meter->lock);
    heist_meter_trace(meter, state, 0);
    return now;
}

void heist_meter_read(heist_meter *meter, heist_counters *counters)
{
    heist_lock_acquire(&meter->lock);
    catch_up(meter);
    *counters = (heist_counters){
        .tasks_recorded = atomic_load_explicit(&meter->tasks_recorded, memory_order_relaxed),
        .steals = atomic_load_explicit(&meter->steals, memory_order_relaxed),
        .failed_steals = atomic_load_explicit(&meter->failed_steals, memory_order_relaxed),
        .sleeps = atomic_load_explicit(&meter->sleeps, memory_order_relaxed),
        .wakeups = atomic_load_explicit(&meter->wakeups, memory_order_relaxed),
        .fiber_switches = atomic_load_explicit(&meter->fiber_switches, memory_order_relaxed),
        .busy = meter->spent[0],
        .searching = meter->spent[HEIST_EVENT_SEARCHING - HEIST_EVENT_BUSY],
        .asleep = meter->spent[HEIST_EVENT_ASLEEP - HEIST_EVENT_BUSY],
        .blocked = meter->spent[HEIST_EVENT_BLOCKED - HEIST_EVENT_BUSY],
    };
    heist_lock_release(&meter->lock);
}
