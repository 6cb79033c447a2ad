#include "sweep/measure/workload_run.h"

#include "sweep/measure/timing.h"

#include <stdlib.h>
#include <string.h>

/* Status, message, answer, seconds, CPU seconds, metrics. The texts may be any bytes. */
#define REPLY_FORMAT "(u^ay^aydd^ay)"
#define REPLY_TYPE "(uayaydday)"

static heist_trial *new_trial(const loaded_cell *cell)
{
    heist_trial *trial = trial_new(cell->workload, &cell->settings);
    if (!trial) {
        g_printerr("out of memory");
        _Exit(EXIT_FAILURE);
    }
    return trial;
}

/* Frees the trial. */
static GVariant *reply_of(heist_trial *trial, double seconds, double cpu_seconds, pairs *metrics)
{
    size_t count = 0;
    const trial_metric *own = trial_metrics(trial, &count);
    for (size_t i = 0; i < count; i++)
        pairs_set_number(metrics, own[i].name, own[i].value);
    g_autofree char *figures = pairs_format(metrics);
    g_autofree char *answer = answer_as_stored(trial_answer(trial));
    trial_status status = trial_status_of(trial);
    GVariant *reply = g_variant_new(REPLY_FORMAT,
                                    status == TRIAL_OK      ? RUN_OK
                                    : status == TRIAL_WRONG ? RUN_WRONG
                                                            : RUN_FAILED,
                                    trial_message(trial), answer, seconds, cpu_seconds, figures);
    trial_free(trial);
    return reply;
}

static GVariant *measure(const loaded_cell *cell, GVariant *extra G_GNUC_UNUSED)
{
    heist_trial *trial = new_trial(cell);
    trial_setup(trial);
    heist_pool *pool = NULL;
    if (!cell->plain && trial_status_of(trial) == TRIAL_OK)
        heist_succeeded(trial, heist_pool_create(&pool, &cell->pool), "starting the pool");

    g_autoptr(meter) counting = meter_new(pool);
    timing timed = time_trial(cell, trial, pool, counting);
    int64_t repetitions = MAX(timed.repetitions, 1);
    g_autoptr(pairs) metrics = pairs_new();
    meter_put_counters(counting, repetitions, metrics);
    pairs_set_number(metrics, "repetitions", (double)repetitions);

    trial_finish(trial);
    /* After a failure, activities may be left that wait for ever. */
    if (pool && trial_status_of(trial) != TRIAL_OK)
        heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER);
    heist_succeeded(trial, heist_pool_destroy(pool), "stopping the pool");
    /* The clock's step is a nanosecond, and a time of 0 is no time. */
    return reply_of(trial, MAX(timed.seconds, 1e-9) / (double)repetitions,
                    meter_cpu_seconds(counting) / (double)repetitions, metrics);
}

static GVariant *expect(const loaded_cell *cell, GVariant *extra G_GNUC_UNUSED)
{
    heist_trial *trial = new_trial(cell);
    trial_expect(trial);
    g_autoptr(pairs) metrics = pairs_new();
    return reply_of(trial, 0, 0, metrics);
}

static bool call(launcher *processes, const plan_cell *cell, cell_function *function,
                 measurement *result, GError **error)
{
    child_outcome outcome;
    if (!cell_call(processes, cell, function, NULL, &outcome, error))
        return false;
    if (outcome.reply && g_variant_is_of_type(outcome.reply, G_VARIANT_TYPE(REPLY_TYPE)))
        g_variant_get(outcome.reply, REPLY_FORMAT, &result->status, &result->message,
                      &result->answer, &result->seconds, &result->cpu_seconds, &result->metrics);
    else
        result->status = child_fault(&outcome, cell->options.timeout, &result->message);
    result->peak_rss_bytes = outcome.peak_rss_bytes;
    return true;
}

bool workload_measure(launcher *processes, const plan_cell *cell, measurement *result,
                      GError **error)
{
    return call(processes, cell, measure, result, error);
}

bool workload_expect(launcher *processes, const plan_cell *cell, measurement *result,
                     GError **error)
{
    return call(processes, cell, expect, result, error);
}
