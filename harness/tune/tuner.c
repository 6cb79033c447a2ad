#include "tune/tuner.h"

#include "sweep/progress.h"

struct prober {
    const tune_job *job;
    runner *measuring;
    recorder *rows;
    progress *shown; /* all runs count as those of one cell, since none is planned ahead */
    size_t runs_expected;
    GHashTable *answers; /* those that differ from the first -> their number */
};

static unsigned number_answer(prober *self, const result_row *row)
{
    if (row->status != RUN_OK || !row->message)
        return 0;
    if (!g_hash_table_contains(self->answers, row->answer))
        g_hash_table_insert(self->answers, g_strdup(row->answer),
                            GUINT_TO_POINTER(g_hash_table_size(self->answers) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->answers, row->answer));
}

static bool run_setting(prober *self, size_t index, unsigned round, double limit, probe *result,
                        GError **error)
{
    const plan_cell *cell = tune_job_cell(self->job, index);
    if (self->runs_expected > 0)
        self->runs_expected--;
    else
        progress_expect(self->shown, 0, 1);
    progress_begin(self->shown, &cell->key, round);
    result_row row;
    run_span span = {.limit = limit};
    if (!runner_measure_within(self->measuring, cell, round, &span, &row, error))
        return false;
    progress_end(self->shown, 0);
    bool timed = row.status == RUN_OK && time_is_usable(row.seconds);
    *result = (probe){span.cut_off ? PROBE_CUT_OFF
                      : timed      ? PROBE_TIMED
                                   : PROBE_FAILED,
                      row.seconds, span.duration, number_answer(self, &row)};
    return span.cut_off || recorder_add(self->rows, &row, error);
}

bool tuner_run(const tune_job *job, runner *measuring, recorder *rows, search_result *result,
               GError **error)
{
    g_autoptr(progress) shown = progress_new(1);
    g_autoptr(GHashTable) answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRand) random = g_rand_new();
    unsigned rounds = job->preset.options.rounds;
    prober self = {job, measuring, rows, shown, search_budget(job->cells->len, rounds), answers};
    progress_expect(shown, 0, (unsigned)self.runs_expected);
    const search_task task = {
        job->places, job->cells->len, job->preset_index, rounds, run_setting, &self, random,
    };
    return search_run(&task, result, error) && recorder_checkpoint(rows, error);
}
