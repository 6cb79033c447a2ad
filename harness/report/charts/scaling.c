/* Speedup and efficiency against threads. */
#include "report/charts/kinds.h"

static interval efficiency_of(const cell_summary *cell)
{
    double factor = cell->efficiency / cell->speedup.value;
    return (interval){.value = cell->efficiency,
                      .low = cell->speedup.low * factor,
                      .high = cell->speedup.high * factor};
}

static void add_curve(chart *plot, const scheduler_cells *scheduler, bool efficiency)
{
    g_autoptr(GPtrArray) line = scaling_cells(scheduler);
    if (line->len == 0)
        return;
    const cell_key *key = key_of(line->pdata[0]);
    g_autoptr(GString) name = g_string_new(key->scheduler);
    if (thresholds_vary(scheduler->cells, scheduler->count))
        g_string_append_printf(name, ", threshold %s", number_setting(key->threshold).text);
    chart_series *series = chart_add_scheduler(plot, name->str, key->scheduler, STROKE_SOLID);
    for (unsigned i = 0; i < line->len; i++) {
        const cell_summary *cell = line->pdata[i];
        double threads = key_of(cell)->threads;
        chart_add_tic(plot, threads, number_plain(threads).text);
        chart_add_point(series,
                        point_of(threads, 0, efficiency ? efficiency_of(cell) : cell->speedup));
    }
}

/* Without plain or serial, each scheduler is its own baseline. */
static void add_baseline(chart *plot, const job_summary *job)
{
    bool shared = true;
    for (size_t i = 0; i < job->count; i++)
        if (job->cells[i].baseline)
            shared &= key_of(job->cells[i].baseline)->scheduler ==
                      key_of(job->leader->baseline)->scheduler;
    g_autofree char *baseline = summary_baseline_label(job->leader);
    chart_add_detail(plot, "relative to %s", shared ? baseline : "each one's fewest threads");
}

static bool scales(const job_summary *job)
{
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);)
        if (threads_vary(scheduler.cells, scheduler.count))
            return true;
    /* One count of threads still has a speedup over plain or serial. */
    return threads_vary(job->cells, job->count) && key_of(job->leader->baseline)->threads == 1;
}

static chart *scaling_chart(const workload_jobs *workload, const job_summary *job, bool efficiency)
{
    if (!scales(job))
        return NULL;
    const char *measure = efficiency ? "efficiency" : "speedup";
    g_autofree char *topic = g_strconcat(measure, " against threads", NULL);
    chart *plot = job_chart_new(CHART_LINES, workload, job, NULL, measure, topic);
    chart_set_settings(plot, "threads", NULL);
    chart_set_values(plot, efficiency ? "efficiency" : "speedup (×)",
                     efficiency ? UNIT_SHARE : UNIT_NONE,
                     efficiency ? SCALE_LINEAR : SCALE_LIKE_AT);
    add_shared_settings(plot, job);
    add_baseline(plot, job);

    chart_series *ideal = chart_add_series(plot, "ideal", LOOK_GUIDE, STROKE_DASHED);
    size_t count = 0;
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);)
        if (count++ < CHART_SCHEDULER_LIMIT)
            add_curve(plot, &scheduler, efficiency);
    add_shortfall(plot, CHART_SCHEDULER_LIMIT, count, "schedulers");
    for (unsigned i = 0; i < plot->tics->len; i++) {
        double threads = g_array_index(plot->tics, chart_tic, i).at;
        double value = efficiency ? 1 : threads / key_of(job->leader->baseline)->threads;
        chart_add_point(ideal, (chart_point){.at = threads, .value = value});
    }
    return plot;
}

chart *speedup_chart(const workload_jobs *workload, const job_summary *job)
{
    return scaling_chart(workload, job, false);
}

chart *efficiency_chart(const workload_jobs *workload, const job_summary *job)
{
    return scaling_chart(workload, job, true);
}
