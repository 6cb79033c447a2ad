#include "profile/measure/timeline_run.h"

#include "profile/measure/session.h"
#include "profile/measure/thread_time.h"

#include <stdatomic.h>
#include <unistd.h>

/* Slices, the run's length, the share of waiting. */
#define REPLY_TYPE "(ayxd)"
#define REPLY_FORMAT "(@ayxd)"

enum {
    TIMEOUTS = 10,
    MOST_DOZES = 200,
};

typedef struct watched_worker {
    _Alignas(128) lane slices;
    _Atomic(pid_t) thread;
    _Atomic(bool) asleep;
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
    if (event >= HEIST_EVENT_BUSY)
        own->asleep = event == HEIST_EVENT_ASLEEP;
    heist_time start = self->start, now = start == HEIST_NEVER ? 0 : heist_now();
    if (now < self->end)
        lane_event(&own->slices, now - start, event, id);
}

/* Of all workers, once they have fallen asleep. */
static thread_times settled_times(const watch *self, unsigned workers)
{
    thread_times total = {0};
    int dozes = 0;
    for (const watched_worker *next = self->workers; next < self->workers + workers; next++) {
        while ((dozes == 0 || !next->asleep) && dozes++ < MOST_DOZES)
            g_usleep(1000);
        thread_times own = thread_times_of(next->thread);
        total = (thread_times){total.running + own.running, total.ready + own.ready};
    }
    return total;
}

/* Time without a processor is no wait of the workload's, and nor is waiting for a worker that has
 * none. So that time is taken off. */
static double waiting_share(const GArray *slices, thread_times before, thread_times after)
{
    heist_time held = 0, blocked = 0;
    for (unsigned i = 0; i < slices->len; i++) {
        const time_slice *slice = &g_array_index(slices, time_slice, i);
        blocked += slice->spent[STATE_BLOCKED];
        held += slice->spent[STATE_BLOCKED] + slice->spent[STATE_BUSY];
    }
    heist_time computing = held - blocked;
    if (after.running > before.running)
        computing = MIN(computing, after.running - before.running);
    heist_time waiting = MAX(held - computing - (after.ready - before.ready), 0);
    return (double)waiting / (double)MAX(waiting + computing, 1);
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

    thread_times before = settled_times(&all, workers);
    all.start = heist_now();
    trial_run(run.trial, run.pool, 1);
    all.end = heist_now();
    thread_times after = settled_times(&all, workers);
    session_close(&run);

    GArray *slices = g_array_new(FALSE, FALSE, sizeof(time_slice));
    for (unsigned i = 0; i < workers; i++)
        lane_finish(&all.workers[i].slices, all.end - all.start, slices);
    double waiting = waiting_share(slices, before, after);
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
