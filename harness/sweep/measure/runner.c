#include "sweep/measure/runner.h"

#include "sweep/measure/answers.h"
#include "sweep/measure/program_run.h"
#include "sweep/measure/workload_run.h"

#include <math.h>

struct runner {
    launcher *processes;
    answers *checker;
    measurement last;
};

runner *runner_new(launcher *processes)
{
    runner *self = g_new(runner, 1);
    *self = (runner){.processes = processes, .checker = answers_new(processes)};
    return self;
}

void runner_free(runner *self)
{
    answers_free(self->checker);
    measurement_clear(&self->last);
    g_free(self);
}

static bool measure(launcher *processes, const plan_cell *cell, measurement *result, GError **error)
{
    if (cell->rival->kind == CONTENDER_COMMAND)
        return command_measure(processes, cell, result, error);
    if (cell->rival->kind == CONTENDER_PEER)
        return peer_measure(processes, cell, result, error);
    if (cell->rival->kind == CONTENDER_POOL || cell->work->has_plain)
        return workload_measure(processes, cell, result, error);
    measurement_judge(result, RUN_SKIPPED, "%s has no plain version", cell->key.workload);
    return true;
}

/* A program's warm-ups are whole runs of it; a workload's and a peer's are inside their process. */
static bool warm_up_command(launcher *processes, const plan_cell *cell, GError **error)
{
    for (int64_t i = 0; cell->rival->command && i < cell->options.warmup; i++) {
        g_auto(measurement) unused = {0};
        if (!command_measure(processes, cell, &unused, error))
            return false;
        if (unused.status != RUN_OK)
            break;
    }
    return true;
}

bool runner_measure(runner *self, const plan_cell *cell, unsigned round, result_row *row,
                    GError **error)
{
    return runner_measure_within(self, cell, round, &(run_span){.limit = INFINITY}, row, error);
}

bool runner_measure_within(runner *self, const plan_cell *cell, unsigned round, run_span *span,
                           result_row *row, GError **error)
{
    measurement *result = &self->last;
    measurement_clear(result);
    plan_cell limited = *cell;
    limited.options.timeout = MIN(cell->options.timeout, span->limit);
    if (!warm_up_command(self->processes, &limited, error))
        return false;
    int64_t started = g_get_monotonic_time();
    if (!measure(self->processes, &limited, result, error))
        return false;
    span->duration = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    span->cut_off = result->status == RUN_TIMEOUT && span->limit < cell->options.timeout;
    if (!answers_check(self->checker, cell, result, error))
        return false;
    *row = (result_row){
        .cell = cell->key,
        .round = round,
        .status = result->status,
        .message = result->message && *result->message ? result->message : NULL,
        .seconds = result->seconds,
        .cpu_seconds = result->cpu_seconds,
        .peak_rss_bytes = result->peak_rss_bytes,
        .answer = result->status <= RUN_WRONG ? result->answer : NULL,
        .metrics = result->status == RUN_OK ? result->metrics : NULL,
    };
    return true;
}

void runner_recall(runner *self, const plan_cell *cell, const char *answer)
{
    answers_recall(self->checker, cell, answer);
}
