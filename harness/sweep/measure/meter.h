/* In a run's process: the CPU time and the pool's counters, over the timed stretches alone. */
#ifndef HARNESS_SWEEP_METER_H
#define HARNESS_SWEEP_METER_H

#include "results/pairs.h"

#include <heist/pool.h>

typedef struct meter meter;

/* `pool` is NULL for `plain`; its workers have started. */
meter *meter_new(const heist_pool *pool);
void meter_free(meter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(meter, meter_free)

void meter_start(meter *self);
void meter_stop(meter *self);

/* Forgets the stretches so far. */
void meter_zero(meter *self);

double meter_cpu_seconds(const meter *self);

/* Adds the counters, for one of `repetitions`. */
void meter_put_counters(const meter *self, int64_t repetitions, pairs *metrics);

#endif
