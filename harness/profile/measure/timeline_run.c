#include "profile/measure/timeline_run.h"

#include "profile/measure/session.h"
#include "profile/measure/thread_time.h"

#include <stdatomic.h>
#include <unistd.h>

/* Slices, the run's length, the share of waiting. */
#define REPLY_TYPE "(ayxd)"
#define REPLY_FORMAT "(@ayxd)"

enum {
    TIMEOUTS = 10
};

typedef struct watched_worker {
    _Alignas(128) lane slices;
    _Atomic(pid_t) thread;
} watched_worker;

typedef struct watch {
    _Atomic(heist_time) start, end; /* HEIST_NEVER until then */
    watched_worker workers[HEIST_MAX_WORKERS];
} watch;

static void note(void *arg, unsigned worker, heist_event event, uintptr_t id)
{
    watch *self = arg;
    watched_worker *own = &self->workers[worker];
    if (event != HEIST_EVENT_BEGIN && event != HEIST_EVENT_END && event < HEIST_EVENT_STEAL)
        return;
    if (!own->thread)
        own->thread = gettid();
    heist_time start = self->start, now = start == HEIST_NEVER ? 0 : heist_now();
    if (now < self->end)
        lane_event(&own->slices, now - start, event, id);
}

/* Of all workers; negative if unknown. The kernel's count is behind for a thread that runs, so they
 * are given time to fall asleep. */
static heist_time runnable_time(const watch *self, unsigned workers)
{
    g_usleep(2000);
    heist_time total = 0;
    for (unsigned i = 0; i < workers && total >= 0; i++) {
        heist_time own = thread_runnable_time(self->workers[i].thread);
        total = own < 0 ? -1 : total + own;
    }
    return total;
}

static double waiting_share(const GArray *slices, heist_time runnable)
{
    heist_time spent[WORKER_STATES] = {0};
    for (unsigned i = 0; i < slices->len; i++)
        for (worker_state state = 0; state < WORKER_STATES; state++)
            spent[state] += g_array_index(slices, time_slice, i).spent[state];
    heist_time held = spent[STATE_BUSY] + spent[STATE_BLOCKED];
    heist_time in_kernel = runnable < 0 ? 0 : held + spent[STATE_SEARCHING] - runnable;
    return (double)CLAMP(in_kernel, spent[STATE_BLOCKED], held) / (double)MAX(held, 1);
}

static GVariant *trace(const loaded_cell *cell, GVariant *extra G_GNUC_UNUSED)
{
    static watch all;
    unsigned workers = cell->pool.workers;
    all.start = all.end = HEIST_NEVER;
    for (unsigned i = 0; i < workers; i++)
        all.workers[i].slices = lane_new(i, TIMELINE_SLICES / workers);
    session run = session_open(cell, &(heist_tracer){note, &all});
    session_reset(&run);
    trial_run(run.trial, run.pool, 1);
    session_reset(&run);

    heist_time before = runnable_time(&all, workers);
    all.start = heist_now();
    trial_run(run.trial, run.pool, 1);
    all.end = heist_now();
    heist_time after = runnable_time(&all, workers);
    session_close(&run);

    GArray *slices = g_array_new(FALSE, FALSE, sizeof(time_slice));
    for (unsigned i = 0; i < workers; i++)
        lane_finish(&all.workers[i].slices, all.end - all.start, slices);
    double waiting = waiting_share(slices, MIN(before, after) < 0 ? -1 : after - before);
    return g_variant_new(REPLY_FORMAT, array_pack(slices), all.end - all.start, waiting);
}

bool timeline_measure(launcher *processes, const plan_cell *cell, timeline *result, GError **error)
{
    GVariant *reply = session_call(processes, cell, trace, TIMEOUTS, REPLY_TYPE, error);
    if (!reply)
        return false;
    g_autoptr(GVariant) slices = NULL;
    g_variant_get(reply, REPLY_FORMAT, &slices, &result->length, &result->waiting);
    result->slices = array_unpack(slices, sizeof(time_slice));
    result->workers = cell->key.threads;
    return true;
}
