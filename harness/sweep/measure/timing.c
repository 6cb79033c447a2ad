#include "sweep/measure/timing.h"

#include <inttypes.h>

/* Warm-up and timed part each last this long: enough for the clock, the caches and the kernel's
 * placing of threads, and little enough for a sweep of small work to feel quick. */
static const double stretch_seconds = 0.01;
/* A slow `reset` ends a stretch when all of it has taken this long. */
static const heist_time stretch_with_resets = 50 * HEIST_MILLISECOND;
/* A first repetition this long gains nothing from a warm-up, and is itself the measurement. */
static const double long_seconds = 0.5;
/* Even work of one nanosecond is then far above the clock's resolution. */
enum {
    MOST_REPETITIONS = 10000,
    MOST_WARMUPS = 1000,
};

typedef struct session {
    const heist_workload *workload;
    heist_trial *trial;
    heist_pool *pool;
    meter *counting;
    bool has_result;
    int64_t result;
} session;

static bool going_well(const session *self)
{
    return trial_status_of(self->trial) == TRIAL_OK;
}

static void run_batch(session *self, int64_t count, timing *total)
{
    trial_reset(self->trial, self->pool);
    meter_start(self->counting);
    total->seconds += trial_run(self->trial, self->pool, count) * (double)count;
    meter_stop(self->counting);
    total->repetitions += count;

    int64_t result = self->trial->result;
    if (self->has_result && result != self->result)
        heist_wrong(self->trial, "repetitions gave different answers: %" PRId64 " and %" PRId64,
                    self->result, result);
    self->has_result = true;
    self->result = result;
}

/* Enough to fill the stretch, going by the repetitions that are `known`. */
static int64_t next_batch(const timing *known, const timing *done, int64_t most)
{
    if (known->seconds <= 0)
        return 1;
    double each = known->seconds / (double)known->repetitions;
    return (int64_t)MIN((stretch_seconds - done->seconds) / each + 1,
                        (double)(most - done->repetitions));
}

static void fill_stretch(session *self, const timing *earlier, timing *done, int64_t most)
{
    heist_time deadline = heist_after(stretch_with_resets);
    while (going_well(self) && done->seconds < stretch_seconds && done->repetitions < most &&
           (!done->repetitions || heist_now() < deadline)) {
        const timing *known = done->repetitions ? done : earlier;
        run_batch(self, self->workload->reset ? 1 : next_batch(known, done, most), done);
    }
}

timing time_trial(const loaded_cell *cell, heist_trial *trial, heist_pool *pool, meter *counting)
{
    session self = {.workload = cell->workload, .trial = trial, .pool = pool, .counting = counting};
    bool only_waits = cell->workload->traits & HEIST_ONLY_WAITS;
    timing warm = {0}, timed = {0};
    if (cell->warmup == WARMUP_AS_NEEDED) {
        run_batch(&self, 1, &warm);
        if (only_waits || warm.seconds >= long_seconds)
            return warm;
        fill_stretch(&self, &warm, &warm, MOST_WARMUPS);
    }
    while (warm.repetitions < cell->warmup && going_well(&self))
        run_batch(&self, 1, &warm);

    meter_zero(counting);
    if (only_waits)
        run_batch(&self, 1, &timed);
    else
        fill_stretch(&self, &warm, &timed, MOST_REPETITIONS);
    return timed;
}
