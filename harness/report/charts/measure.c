#include "report/charts/measure.h"

#include "report/text.h"
#include "results/pairs.h"

#include <math.h>
#include <string.h>

interval measure_of(const cell_summary *cell, const char *measure)
{
    if (!measure)
        return cell->seconds;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(sample));
    for (unsigned i = 0; i < cell->cell->metrics->len; i++) {
        const metric_values *metric = &g_array_index(cell->cell->metrics, metric_values, i);
        for (unsigned j = 0; g_str_equal(metric->name, measure) && j < metric->values->len; j++) {
            sample one = {.seconds = g_array_index(metric->values, double, j)};
            g_array_append_val(samples, one);
        }
    }
    return median_interval(samples);
}

number_text measure_text(const char *measure, double value)
{
    return measure ? number_metric(measure, value) : number_seconds(value);
}

char *measure_words(const char *measure)
{
    if (!measure)
        return g_strdup("time");
    size_t length = strlen(measure);
    if (g_str_has_suffix(measure, "_seconds"))
        length -= strlen("_seconds");
    return g_strdelimit(g_strndup(measure, length), "_", ' ');
}

void measure_label_axis(chart *plot, const char *measure)
{
    g_autofree char *words = measure_words(measure);
    chart_unit unit = UNIT_COUNT;
    if (!measure || g_str_has_suffix(measure, "_seconds"))
        unit = UNIT_SECONDS;
    else if (strstr(measure, "bytes"))
        unit = UNIT_BYTES;
    chart_set_values(plot, words, unit, SCALE_FITTING);
}

chart_point point_of(double at, double row, interval figure)
{
    return (chart_point){at, row, figure.value, figure.low, figure.high};
}

/* `distinct` gets the parameters that tell this job from the workload's others. `shown` gets the
 * rest as well, unless they would crowd the chart. */
static void put_params(GString *distinct, GString *shown, const workload_jobs *workload,
                       const job_summary *job, const char *swept)
{
    enum {
        FEW = 4
    };
    g_autoptr(pairs) own = pairs_parse(key_of(job->cells)->params);
    bool *differs = g_new0(bool, pairs_count(own) + 1);
    const char *previous = NULL;
    for (size_t i = 0; i < workload->count; i++) {
        const char *params = key_of(workload->jobs[i].cells)->params;
        g_autoptr(pairs) other = params == previous ? NULL : pairs_parse(params);
        for (unsigned j = 0; other && j < pairs_count(own); j++)
            differs[j] |= g_strcmp0(pairs_value(own, j), pairs_get(other, pairs_name(own, j))) != 0;
        previous = params;
    }
    for (unsigned j = 0; j < pairs_count(own); j++) {
        if (g_strcmp0(pairs_name(own, j), swept) == 0)
            continue;
        if (differs[j])
            g_string_append_printf(distinct, " %s=%s", pairs_name(own, j), pairs_value(own, j));
        if (differs[j] || pairs_count(own) <= FEW)
            g_string_append_printf(shown, " %s=%s", pairs_name(own, j), pairs_value(own, j));
    }
    g_free(differs);
}

static bool sizes_vary(const workload_jobs *workload)
{
    for (size_t i = 1; i < workload->count; i++)
        if (key_of(workload->jobs[i].cells)->size != key_of(workload->jobs->cells)->size)
            return true;
    return false;
}

chart *job_chart_new(chart_kind kind, const workload_jobs *workload, const job_summary *job,
                     const char *swept, const char *slug, const char *topic)
{
    g_autoptr(GString) full_slug = g_string_new(slug);
    g_autoptr(GString) held = g_string_new(NULL);
    int64_t size = key_of(job->cells)->size;
    if (size != 0 && g_strcmp0(swept, "size") != 0)
        g_string_append_printf(held, " size=%s", number_setting(size).text);
    if (sizes_vary(workload))
        g_string_append(full_slug, held->str);
    put_params(full_slug, held, workload, job, swept);

    g_autofree char *title = workload_title(workload);
    chart *plot = chart_new(kind, title, full_slug->str, topic);
    chart_add_detail(plot, "%s", g_strchug(held->str));
    return plot;
}

char *short_setting_label(const job_summary *job, const cell_summary *cell)
{
    const cell_key *key = key_of(cell);
    GString *label = g_string_new(key->scheduler);
    if (threads_vary(job->cells, job->count))
        g_string_append_printf(label, ", %u thread%s", key->threads, text_plural(key->threads));
    if (key->threshold != 0 && thresholds_vary(job->cells, job->count))
        g_string_append_printf(label, ", threshold %s", number_setting(key->threshold).text);
    return g_string_free(label, FALSE);
}

void add_shared_settings(chart *plot, const job_summary *job)
{
    const cell_key *key = key_of(job->leader);
    if (!threads_vary(job->cells, job->count))
        chart_add_detail(plot, "%u thread%s", key->threads, text_plural(key->threads));
    if (key->threshold != 0 && !thresholds_vary(job->cells, job->count))
        chart_add_detail(plot, "threshold %s", number_setting(key->threshold).text);
}

void add_shortfall(chart *plot, size_t shown, size_t all, const char *things)
{
    if (shown < all)
        chart_add_detail(plot, "%zu of %zu %s", shown, all, things);
}
