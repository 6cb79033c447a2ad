/* Time against threshold, as curves and as a heat map. */
#include "report/charts/kinds.h"
#include "report/text.h"

enum {
    HEATMAP_COLUMN_LIMIT = 20,
    HEATMAP_ROW_LIMIT = 24
};

static void add_curve(chart *plot, const scheduler_cells *scheduler)
{
    unsigned threads = most_threads(scheduler);
    const cell_summary *best = fastest_cell(scheduler, threads);
    if (!best)
        return;
    const char *name = key_of(best)->scheduler;
    g_autofree char *label =
        g_strdup_printf("%s, %u thread%s", name, threads, text_plural(threads));
    if (key_of(best)->threshold == 0 && plot->tics->len > 0) {
        /* It has no threshold, so its time holds for all. */
        chart_series *level = chart_add_scheduler(plot, label, name, STROKE_DASHED);
        for (unsigned i = 0; i < plot->tics->len; i++)
            chart_add_point(level, (chart_point){.at = g_array_index(plot->tics, chart_tic, i).at,
                                                 .value = best->seconds.value});
        return;
    }
    chart_series *series = chart_add_scheduler(plot, label, name, STROKE_SOLID);
    for (size_t i = 0; i < scheduler->count; i++) {
        const cell_key *key = key_of(&scheduler->cells[i]);
        if (key->threads == threads && key->threshold != 0)
            chart_add_point(series,
                            point_of((double)key->threshold, 0, scheduler->cells[i].seconds));
    }
}

chart *threshold_chart(const workload_jobs *workload, const job_summary *job)
{
    if (!thresholds_vary(job->cells, job->count))
        return NULL;
    chart *plot =
        job_chart_new(CHART_LINES, workload, job, NULL, "threshold", "time against threshold");
    chart_set_settings(plot, "threshold (largest piece that is not split)", NULL);
    measure_label_axis(plot, NULL);
    for (size_t i = 0; i < job->count; i++) {
        int64_t threshold = key_of(&job->cells[i])->threshold;
        if (threshold != 0 && is_timed(&job->cells[i]))
            chart_add_tic(plot, (double)threshold, number_setting(threshold).text);
    }
    size_t count = 0;
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);)
        if (count++ < CHART_SCHEDULER_LIMIT)
            add_curve(plot, &scheduler);
    add_shortfall(plot, CHART_SCHEDULER_LIMIT, count, "schedulers");
    return plot;
}

static int compare_settings(gconstpointer a, gconstpointer b)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* The distinct thread counts or thresholds, ascending, thinned evenly to `limit`. */
static GArray *heatmap_axis(chart *plot, const scheduler_cells *scheduler, bool of_threads,
                            unsigned limit)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < scheduler->count; i++) {
        const cell_key *key = key_of(&scheduler->cells[i]);
        int64_t value = of_threads ? key->threads : key->threshold;
        g_array_append_val(values, value);
    }
    g_array_sort(values, compare_settings);
    int64_t *sorted = &g_array_index(values, int64_t, 0);
    size_t count = 0;
    for (unsigned i = 0; i < values->len; i++)
        if (count == 0 || sorted[i] != sorted[count - 1])
            sorted[count++] = sorted[i];
    for (size_t i = 0; count > limit && i < limit; i++)
        sorted[i] = sorted[i * (count - 1) / (limit - 1)];
    add_shortfall(plot, limit, count, of_threads ? "thread counts" : "thresholds");
    return g_array_set_size(values, (unsigned)MIN(count, limit));
}

static void fill_heatmap(chart *plot, const scheduler_cells *scheduler, GArray *thresholds,
                         GArray *threads)
{
    chart_series *times = chart_add_series(plot, "", LOOK_GUIDE, STROKE_SOLID);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (size_t i = 0; i < scheduler->count; i++) {
        const cell_summary *cell = &scheduler->cells[i];
        int64_t thread_count = key_of(cell)->threads;
        unsigned column = 0;
        unsigned row = 0;
        if (is_timed(cell) &&
            g_array_binary_search(thresholds, &key_of(cell)->threshold, compare_settings,
                                  &column) &&
            g_array_binary_search(threads, &thread_count, compare_settings, &row)) {
            chart_add_point(times, point_of(column, row, (interval){.value = cell->seconds.value}));
            g_ptr_array_add(shown, (gpointer)cell);
        }
    }

    chart_series *frames = chart_add_series(plot, "", LOOK_GUIDE, STROKE_SOLID);
    g_autofree rank *ranks = rank_among(shown);
    bool undecided = false;
    for (unsigned i = 0; i < times->points->len; i++) {
        if (ranks[i].standing == STANDING_BEST || ranks[i].standing == STANDING_TIE)
            chart_add_point(frames, g_array_index(times->points, chart_point, i));
        undecided |= ranks[i].standing == STANDING_UNDECIDED;
    }
    if (frames->points->len > 0)
        chart_add_detail(plot, "framed: the fastest and its ties");
    if (undecided)
        chart_add_detail(plot, "undecided: too few rounds to rank");
}

chart *heatmap_chart(const workload_jobs *workload, const job_summary *job,
                     const scheduler_cells *scheduler)
{
    if (!threads_vary(scheduler->cells, scheduler->count) ||
        !thresholds_vary(scheduler->cells, scheduler->count))
        return NULL;
    const char *name = key_of(scheduler->cells)->scheduler;
    g_autofree char *slug = g_strconcat("heatmap-", name, NULL);
    g_autofree char *topic = g_strdup_printf("time of %s by threads and threshold", name);
    chart *plot = job_chart_new(CHART_HEATMAP, workload, job, NULL, slug, topic);
    chart_set_settings(plot, "threshold", "threads");
    measure_label_axis(plot, NULL);

    g_autoptr(GArray) thresholds = heatmap_axis(plot, scheduler, false, HEATMAP_COLUMN_LIMIT);
    g_autoptr(GArray) threads = heatmap_axis(plot, scheduler, true, HEATMAP_ROW_LIMIT);
    for (unsigned i = 0; i < thresholds->len; i++)
        chart_add_tic(plot, i, number_setting(g_array_index(thresholds, int64_t, i)).text);
    for (unsigned i = 0; i < threads->len; i++)
        chart_add_row(plot, number_setting(g_array_index(threads, int64_t, i)).text, "");
    fill_heatmap(plot, scheduler, thresholds, threads);
    return plot;
}
