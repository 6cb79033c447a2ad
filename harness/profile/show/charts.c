#include "profile/show/charts.h"

#include "base/number.h"
#include "profile/show/words.h"
#include "report/charts/kinds.h"

#include <math.h>

/* A slice narrower than this share of the chart could not be seen. */
enum {
    COLUMNS = 400,
    WORKER_ROWS = 32,
};

static chart *profile_chart(const profile *self, chart_kind kind, const char *slug,
                            const char *topic)
{
    const cell_key *key = &self->traced->key;
    chart *plot = chart_new(kind, key->workload, slug, topic);
    if (key->size)
        chart_add_detail(plot, "size %s", number_setting(key->size).text);
    if (key->threshold)
        chart_add_detail(plot, "threshold %s", number_setting(key->threshold).text);
    chart_add_detail(plot, "%s", key->params);
    return plot;
}

static void add_curves(chart *plot, const GArray *points, bool predicted)
{
    chart_series *series = NULL;
    for (unsigned i = 0; i < points->len; i++) {
        const scaling_point *point = &g_array_index(points, scaling_point, i);
        if (!series || !g_str_equal(series->scheduler, point->scheduler)) {
            g_autofree char *name =
                g_strconcat(point->scheduler, predicted ? ", predicted" : ", measured", NULL);
            series = chart_add_scheduler(plot, name, point->scheduler,
                                         predicted ? STROKE_DASHED : STROKE_SOLID);
        }
        chart_add_tic(plot, point->threads, number_plain(point->threads).text);
        chart_add_point(series, predicted
                                    ? (chart_point){.at = point->threads, .value = point->predicted}
                                    : point_of(point->threads, 0, point->measured));
    }
}

chart *prediction_chart(const profile *self)
{
    chart *plot = profile_chart(self, CHART_LINES, "prediction", "predicted and measured speedup");
    chart_set_settings(plot, "cores", NULL);
    chart_set_values(plot, "speedup over serial (×)", UNIT_NONE, SCALE_LIKE_AT);
    chart_add_detail(plot, "predicted without memory or lock effects");
    chart_series *bound = chart_add_series(plot, "work/span bound", LOOK_GUIDE, STROKE_DASHED);
    add_curves(plot, self->points, true);
    add_curves(plot, self->points, false);
    double last = g_array_index(plot->tics, chart_tic, plot->tics->len - 1).at;
    const double corners[] = {1, fmin(profile_parallelism(self), last), last};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        chart_add_point(bound,
                        (chart_point){.at = corners[i], .value = fmin(corners[i], corners[1])});
    return plot;
}

static char *class_label(int index)
{
    static const char *const starts[SIZE_CLASSES] = {"0",      "10 ns",  "100 ns", "1 us",
                                                     "10 us",  "100 us", "1 ms",   "10 ms",
                                                     "100 ms", "1 s",    "10 s"};
    return index + 1 < SIZE_CLASSES ? g_strconcat(starts[index], " to ", starts[index + 1], NULL)
                                    : g_strconcat(starts[index], " and more", NULL);
}

chart *task_size_chart(const profile *self)
{
    const size_class *classes = self->known.shape.classes;
    chart *plot = profile_chart(self, CHART_BARS, "task sizes", "work by the tasks' own size");
    chart_set_values(plot, "share of the work", UNIT_SHARE, SCALE_LINEAR);
    int first = 0, last = SIZE_CLASSES - 1;
    while (first < last && classes[first].tasks == 0)
        first++;
    while (last > first && classes[last].tasks == 0)
        last--;
    chart_series *bars = chart_add_series(plot, "", LOOK_WORK, STROKE_SOLID);
    for (int index = first; index <= last; index++) {
        double tasks = round(classes[index].tasks);
        g_autofree char *label = class_label(index);
        g_autofree char *note =
            g_strconcat(number_count(tasks).text, tasks == 1 ? " task" : " tasks", NULL);
        chart_add_point(
            bars, (chart_point){.row = chart_add_row(plot, label, note),
                                .value = classes[index].seconds / self->known.total.work.seconds});
    }
    return plot;
}

static double seconds_of(heist_time time)
{
    return (double)time / (double)HEIST_SECOND;
}

/* A merged slice is split among its states. A gap shows where a wide task begins. */
static void add_slice(chart *plot, const time_slice *slice, heist_time column)
{
    heist_time start = slice->start;
    for (worker_state state = 0; state < WORKER_STATES; state++) {
        heist_time end = start + slice->spent[state];
        if (state == STATE_BUSY && slice->parts == 1 && end - start > 2 * column)
            start += column * 2 / 3;
        chart_series *series = plot->series->pdata[state];
        chart_point *last = series->points->len ? &g_array_index(series->points, chart_point,
                                                                 series->points->len - 1)
                                                : NULL;
        /* Abutting boxes would show seams. */
        if (last && last->row == slice->worker && last->high >= seconds_of(start - column / 50))
            last->value = last->high = end > start ? seconds_of(end) : last->high;
        else if (end - start > column / 50)
            chart_add_point(series, (chart_point){0, slice->worker, seconds_of(end),
                                                  seconds_of(start), seconds_of(end)});
        start = end;
    }
    if (slice->steals)
        chart_add_point(
            plot->series->pdata[WORKER_STATES],
            (chart_point){.row = slice->worker - 0.42, .value = seconds_of(slice->start)});
}

static void add_worker(chart *plot, const GArray *slices, unsigned worker, heist_time length)
{
    double busy = 0, steals = 0;
    for (unsigned i = 0; i < slices->len; i++) {
        const time_slice *slice = &g_array_index(slices, time_slice, i);
        if (slice->worker != worker)
            continue;
        busy += (double)slice->spent[STATE_BUSY];
        steals += (double)slice->steals;
        add_slice(plot, slice, length / COLUMNS);
    }
    g_autofree char *label = g_strdup_printf("worker %u", worker);
    g_autofree char *note =
        g_strdup_printf("%.0f%% busy, %s steal%s", 100 * busy / (double)MAX(length, 1),
                        number_count(steals).text, steals == 1 ? "" : "s");
    chart_add_row(plot, label, note);
}

chart *timeline_chart(const profile *self)
{
    const timeline *run = &self->timeline;
    g_autofree char *topic = g_strconcat("timeline under ", self->traced->key.scheduler, NULL);
    chart *plot = profile_chart(self, CHART_SPANS, "timeline", topic);
    chart_set_values(plot, "time", UNIT_SECONDS, SCALE_LINEAR);
    chart_add_detail(plot, "merged below %s",
                     number_seconds(seconds_of(run->length) / COLUMNS).text);
    add_shortfall(plot, WORKER_ROWS, run->workers, "workers");
    chart_add_series(plot, "tasks", LOOK_WORK, STROKE_SOLID);
    chart_add_series(plot, "searching", LOOK_SCHEDULING, STROKE_SOLID);
    chart_add_series(plot, "asleep", LOOK_IDLE, STROKE_SOLID);
    chart_add_series(plot, "blocked", LOOK_BLOCKED, STROKE_SOLID);
    chart_add_series(plot, "steal", LOOK_SLOWER, STROKE_MARKS);
    g_autoptr(GArray) slices = g_array_copy(run->slices);
    slices_coarsen(slices, run->length / COLUMNS);
    for (unsigned worker = 0; worker < MIN(run->workers, WORKER_ROWS); worker++)
        add_worker(plot, slices, worker, run->length);
    return plot;
}
