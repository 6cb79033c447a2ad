#include "profile/measure/graph_run.h"

#include "profile/graph/recording.h"
#include "profile/measure/probes.h"
#include "profile/measure/session.h"
#include "profile/measure/thread_time.h"
#include "stats/interval.h"

#include <math.h>
#include <stdatomic.h>

/* Nodes, jobs, recordings, whether they varied. */
#define REPLY_TYPE "(aytub)"
#define REPLY_FORMAT "(@aytub)"

enum {
    MOST_RECORDINGS = 7,
    MOST_UNTRACED = 25,
    /* Tracing makes a fork a hundred times as dear as a call, so the time-out is generous. */
    TIMEOUTS = 10,
    CALIBRATION_FORKS = 4095,
    CALIBRATIONS = 9,
};

/* An untraced time is that of enough repetitions to fill this. */
static const double shortest_batch = 1e-3;

/* Short work is run `most` times, longer work three times, and very long work twice. */
static bool wants_another(unsigned runs, unsigned most, heist_time start)
{
    heist_time spent = heist_now() - start;
    return runs < 2 ||
           (runs == 2 ? spent < 4 * HEIST_SECOND : runs < most && spent < HEIST_SECOND / 2);
}

typedef struct batch {
    heist_trial *trial;
    int64_t count;
    double seconds;
} batch;

/* On the worker, which then runs the trial's own job itself. */
static int64_t run_undisturbed(heist_ctx *heist, void *arg)
{
    batch *work = arg;
    heist_time start = undisturbed_now();
    double whole = trial_run(work->trial, heist_pool_of(heist), work->count);
    double own = (double)(undisturbed_now() - start) / (double)HEIST_SECOND / (double)work->count;
    work->seconds = own > 0 ? fmin(whole, own) : whole;
    return 0;
}

static GVariant *time_untraced(const loaded_cell *cell, GVariant *extra G_GNUC_UNUSED)
{
    loaded_cell alone = *cell;
    alone.pool.workers = 1;
    session run = session_open(&alone, NULL);
    batch work = {run.trial, 1, 0};
    double best = INFINITY;
    heist_time start = heist_now();
    for (unsigned runs = 0; wants_another(runs, MOST_UNTRACED, start); runs++) {
        session_reset(&run);
        if (cell->workload->drive)
            work.seconds = trial_run(run.trial, run.pool, work.count);
        else
            heist_succeeded(run.trial, heist_invoke(run.pool, run_undisturbed, &work, NULL),
                            "starting the run");
        best = fmin(best, fmax(work.seconds, 1e-9));
        if (!cell->workload->reset)
            work.count = (int64_t)fmin(ceil(shortest_batch / best), 10000);
    }
    session_close(&run);
    return g_variant_new_double(best);
}

/* Where the worker's events go. Both are NULL between runs. */
typedef struct tap {
    _Atomic(survey *) surveying;
    _Atomic(recording *) recording;
} tap;

static void pass_on(void *arg, unsigned worker G_GNUC_UNUSED, heist_event event, uintptr_t id)
{
    tap *self = arg;
    if (event > HEIST_EVENT_JOIN)
        return;
    recording *into = atomic_load_explicit(&self->recording, memory_order_acquire);
    survey *first = into ? NULL : atomic_load_explicit(&self->surveying, memory_order_acquire);
    if (into)
        recording_event(into, event, id);
    else if (first)
        survey_event(first, event);
}

static int64_t do_nothing(heist_ctx *heist G_GNUC_UNUSED, void *arg G_GNUC_UNUSED)
{
    return 0;
}

/* The worker may still be ending a job. Once it has run another, it is done with the old sink. */
static void divert(tap *events, heist_pool *pool, survey *first, recording *into)
{
    events->surveying = NULL;
    events->recording = NULL;
    heist_invoke(pool, do_nothing, NULL, NULL);
    events->surveying = first;
    events->recording = into;
}

static GArray *survey_run(session *run, tap *events)
{
    survey *first = survey_new(undisturbed_now, GRAPH_KEPT_TASKS + 1); /* with the root */
    session_reset(run);
    divert(events, run->pool, first, NULL);
    trial_run(run->trial, run->pool, 1);
    divert(events, run->pool, NULL, NULL);
    return survey_finish(first);
}

/* Of the trial, or else of the empty tree. */
static GArray *record(heist_pool *pool, heist_trial *trial, tap *events, const recording_plan *plan,
                      uint64_t *jobs)
{
    recording *into = recording_new(plan);
    divert(events, pool, NULL, into);
    if (trial)
        trial_run(trial, pool, 1);
    else
        probe_tree(pool, CALIBRATION_FORKS);
    divert(events, pool, NULL, NULL);
    return recording_finish(into, jobs);
}

/* The seconds in an empty tree for each unit of tare that `plan` gives it. */
static double calibrate(heist_pool *pool, tap *events, recording_plan plan, uint64_t kept_tasks)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (uint64_t number = 1; number <= kept_tasks; number++)
        g_array_append_val(kept, number);
    plan.clock = undisturbed_now;
    plan.kept = kept;
    double samples[CALIBRATIONS];
    for (int i = 0; i < CALIBRATIONS; i++) {
        g_autoptr(GArray) graph = record(pool, NULL, events, &plan, &(uint64_t){0});
        lapse work = graph_total(graph).work;
        samples[i] = work.tare > 0 ? work.seconds / work.tare : 0;
    }
    return median_of(samples, CALIBRATIONS);
}

static GVariant *record_traced(const loaded_cell *cell, GVariant *extra G_GNUC_UNUSED)
{
    static tap events;
    session run = session_open(cell, &(heist_tracer){pass_on, &events});
    g_autoptr(GArray) kept = survey_run(&run, &events);
    recording_plan plan = {
        undisturbed_now, kept, GRAPH_KEPT_TASKS, cell->workload->drive != NULL,
        .stretch_tare =
            calibrate(run.pool, &events, (recording_plan){.stretch_tare = 1}, CALIBRATION_FORKS)};
    plan.fork_tare = calibrate(run.pool, &events, (recording_plan){.fork_tare = 1}, 0);

    GArray *blend = NULL;
    uint64_t jobs = 0;
    unsigned runs = 0, blended = 0;
    for (heist_time start = heist_now(); wants_another(runs, MOST_RECORDINGS, start); runs++) {
        session_reset(&run);
        g_autoptr(GArray) next = record(run.pool, run.trial, &events, &plan, &jobs);
        blended += !blend || graph_blend(blend, blended, next);
        blend = blend ? blend : g_steal_pointer(&next);
    }
    session_close(&run);
    return g_variant_new(REPLY_FORMAT, array_pack(blend), jobs, blended, blended < runs);
}

bool untraced_measure(launcher *processes, const plan_cell *cell, double *seconds, GError **error)
{
    GVariant *reply = session_call(processes, cell, time_untraced, TIMEOUTS, "d", error);
    *seconds = reply ? g_variant_get_double(reply) : 0;
    return reply != NULL;
}

bool graph_measure(launcher *processes, const plan_cell *cell, recorded_graph *result,
                   GError **error)
{
    double untraced = 0;
    if (!untraced_measure(processes, cell, &untraced, error))
        return false;
    GVariant *reply = session_call(processes, cell, record_traced, TIMEOUTS, REPLY_TYPE, error);
    if (!reply)
        return false;
    g_autoptr(GVariant) nodes = NULL;
    gboolean varies = FALSE;
    g_variant_get(reply, REPLY_FORMAT, &nodes, &result->jobs, &result->recordings, &varies);
    result->varies = varies;
    result->graph = array_unpack(nodes, sizeof(graph_node));
    if (!graph_is_valid(result->graph) || !time_is_usable(untraced))
        return fail_run(error, "the workload overwrote the profiler's memory");
    result->timed = graph_remove_tare(result->graph, untraced);
    return true;
}
