/* Charts with a row for each of a job's cells. */
#include "report/charts/kinds.h"

#include <math.h>

enum {
    RUNS_PER_ROW = 40
};

/* A tie among the settings of one scheduler is no tie between schedulers. */
static bool leads_other_schedulers(const job_summary *job)
{
    for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
        if (is_timed(cell) && key_of(cell)->scheduler != key_of(job->leader)->scheduler &&
            cell->rank.standing != STANDING_SLOWER)
            return false;
    return true;
}

static char *bar_note(const job_summary *job, const cell_summary *cell, const char *measure)
{
    number_text figure = measure_text(measure, measure_of(cell, measure).value);
    if (measure || cell->rank.standing == STANDING_NONE)
        return g_strdup(figure.text);
    if (cell->rank.standing == STANDING_SLOWER)
        return g_strdup_printf("%s, %s× as long", figure.text,
                               number_short(cell->rank.behind.value).text);
    bool alone = cell == job->leader && leads_other_schedulers(job);
    return g_strdup_printf("%s, %s", figure.text,
                           alone ? "fastest" : standing_name(cell->rank.standing));
}

static void add_bar(chart *plot, const job_summary *job, const cell_summary *cell,
                    const char *measure)
{
    interval figure = measure_of(cell, measure);
    if (!isfinite(figure.value))
        return;
    g_autofree char *label = short_setting_label(job, cell);
    g_autofree char *note = bar_note(job, cell, measure);
    chart_add_point(chart_add_scheduler(plot, "", key_of(cell)->scheduler, STROKE_SOLID),
                    point_of(0, chart_add_row(plot, label, note), figure));
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    double first = (*(const cell_summary *const *)a)->seconds.value;
    double second = (*(const cell_summary *const *)b)->seconds.value;
    return (first > second) - (first < second);
}

chart *schedulers_chart(const workload_jobs *workload, const job_summary *job, const char *measure)
{
    g_autofree char *words = measure_words(measure);
    g_autofree char *topic = g_strconcat(words, " by scheduler", NULL);
    chart *plot =
        job_chart_new(CHART_BARS, workload, job, NULL, measure ? words : "schedulers", topic);
    measure_label_axis(plot, measure);
    add_shared_settings(plot, job);

    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);)
        if (fastest_cell(&scheduler, 0))
            g_ptr_array_add(cells, (gpointer)fastest_cell(&scheduler, 0));
    if (cells->len < job->count)
        chart_add_detail(plot, "each at its fastest setting");
    g_ptr_array_sort(cells, compare_times);
    for (unsigned i = 0; i < MIN(cells->len, CHART_ROW_LIMIT); i++)
        add_bar(plot, job, cells->pdata[i], measure);
    add_shortfall(plot, CHART_ROW_LIMIT, cells->len, "schedulers, the fastest");
    return plot;
}

/* Many runs are thinned to evenly spaced quantiles, which keep the shape and both extremes. */
static void add_runs(chart *plot, const cell_summary *cell, double row)
{
    const GArray *samples = cell->cell->samples;
    g_autofree double *times = g_new(double, samples->len);
    for (unsigned i = 0; i < samples->len; i++)
        times[i] = g_array_index(samples, sample, i).seconds;
    median_of(times, samples->len);

    chart_series *runs = chart_add_scheduler(plot, "", key_of(cell)->scheduler, STROKE_MARKS);
    size_t shown = MIN(samples->len, RUNS_PER_ROW);
    for (size_t i = 0; i < shown; i++) {
        size_t index = shown > 1 ? i * (samples->len - 1) / (shown - 1) : 0;
        double spread = (double)((i * 2 + 2) % 5) * 0.11 - 0.22; /* so that equal times show */
        chart_add_point(runs, (chart_point){.row = row + spread, .value = times[index]});
    }
}

chart *distribution_chart(const workload_jobs *workload, const job_summary *job)
{
    chart *plot = job_chart_new(CHART_DISTRIBUTION, workload, job, NULL, "distribution",
                                "distribution of the runs");
    measure_label_axis(plot, NULL);
    add_shared_settings(plot, job);
    chart_add_detail(plot, "tick: median, band: its interval");
    add_shortfall(plot, CHART_ROW_LIMIT, job->count, "cells, the fastest");

    g_autoptr(GPtrArray) cells = best_cells(job->cells, job->count, CHART_ROW_LIMIT);
    for (unsigned i = cells->len; i-- > 0;)
        if (!is_timed(cells->pdata[i]))
            g_ptr_array_remove_index(cells, i);
    for (unsigned i = 0; i < cells->len; i++) {
        const cell_summary *cell = cells->pdata[i];
        unsigned runs = cell->cell->samples->len;
        g_autofree char *label = short_setting_label(job, cell);
        g_autofree char *note = runs > RUNS_PER_ROW
                                    ? g_strdup_printf("%d quantiles of %u", RUNS_PER_ROW, runs)
                                    : g_strdup_printf("n = %u", runs);
        chart_add_point(chart_add_scheduler(plot, "", key_of(cell)->scheduler, STROKE_SOLID),
                        point_of(0, chart_add_row(plot, label, note), cell->seconds));
    }
    for (unsigned i = 0; i < cells->len; i++)
        add_runs(plot, cells->pdata[i], i);
    return plot;
}

static const struct {
    const char *metric;
    const char *name;
    chart_look look;
} activities[] = {
    {"busy_seconds", "work", LOOK_WORK},
    {"searching_seconds", "scheduling", LOOK_SCHEDULING},
    {"blocked_seconds", "idle: blocked", LOOK_BLOCKED},
    {"asleep_seconds", "idle: asleep", LOOK_IDLE},
};

/* A worker counts as busy while it records forks and takes them back. That shows as busy time
 * beyond that of `plain` or `serial`, as far as the number of forks can explain it. */
static double forking_seconds(const cell_summary *cell)
{
    const double dearest_fork = 1e-6;
    if (!cell->baseline || !is_sequential(key_of(cell->baseline)->scheduler))
        return 0;
    double extra = summary_metric(cell, "busy_seconds") - cell->baseline->seconds.value;
    return fmin(fmax(0, extra), fmax(0, summary_metric(cell, "tasks_recorded")) * dearest_fork);
}

static double activity_seconds(const cell_summary *cell, size_t activity)
{
    chart_look look = activities[activity].look;
    int forking = (look == LOOK_SCHEDULING) - (look == LOOK_WORK);
    /* fmax gives 0 for NAN. */
    return fmax(0, summary_metric(cell, activities[activity].metric)) +
           forking * forking_seconds(cell);
}

/* Started activities may be threads of their own, which compute while the workers sleep. */
static bool works_outside_pool(const cell_summary *cell)
{
    double awake = summary_metric(cell, "busy_seconds") + summary_metric(cell, "searching_seconds");
    return summary_metric(cell, "cpu_seconds") > 2 * awake + 0.25 * cell->seconds.value;
}

static void add_breakdown(chart *plot, const job_summary *job, const cell_summary *cell)
{
    double total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(activities); i++)
        total += activity_seconds(cell, i);
    if (total <= 0)
        return;
    g_autofree char *label = short_setting_label(job, cell);
    g_autofree char *note = g_strconcat(number_seconds(cell->seconds.value).text,
                                        works_outside_pool(cell) ? ", on other threads" : "", NULL);
    double row = chart_add_row(plot, label, note);
    double start = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(activities); i++) {
        double end = start + activity_seconds(cell, i) / total;
        if (end > start)
            chart_add_point(plot->series->pdata[i], (chart_point){0, row, end, start, end});
        start = end;
    }
}

chart *breakdown_chart(const workload_jobs *workload, const job_summary *job)
{
    chart *plot = job_chart_new(CHART_SPANS, workload, job, NULL, "breakdown",
                                "work, scheduling and idleness");
    chart_set_values(plot, "share of the workers' time", UNIT_SHARE, SCALE_LINEAR);
    add_shared_settings(plot, job);
    add_shortfall(plot, CHART_ROW_LIMIT, job->count, "cells, the fastest");
    for (size_t i = 0; i < G_N_ELEMENTS(activities); i++)
        chart_add_series(plot, activities[i].name, activities[i].look, STROKE_SOLID);
    g_autoptr(GPtrArray) cells = best_cells(job->cells, job->count, CHART_ROW_LIMIT);
    for (unsigned i = 0; i < cells->len; i++)
        add_breakdown(plot, job, cells->pdata[i]);
    return plot;
}
