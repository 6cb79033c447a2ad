/* Time or a metric against size or a parameter: curves for numbers, bars for words. */
#include "report/charts/kinds.h"
#include "report/text.h"

#include <math.h>

/* A scheduler, on the most threads that it has anywhere in the family. */
typedef struct contender {
    const char *name;
    unsigned threads;
} contender;

static const family_member *member_at(const job_family *family, unsigned index)
{
    return &g_array_index(family->members, family_member, index);
}

static GArray *contenders_of(chart *plot, const job_family *family)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(contender));
    bool more = false;
    for (unsigned i = 0; i < family->members->len; i++) {
        for (scheduler_cells cells = {0}; next_scheduler(member_at(family, i)->job, &cells);) {
            contender next = {key_of(cells.cells)->scheduler, most_threads(&cells)};
            unsigned j = 0;
            while (j < found->len && g_array_index(found, contender, j).name != next.name)
                j++;
            if (j < found->len)
                g_array_index(found, contender, j).threads =
                    MAX(g_array_index(found, contender, j).threads, next.threads);
            else if (j < CHART_SCHEDULER_LIMIT)
                g_array_append_val(found, next);
            else
                more = true;
        }
    }
    if (more)
        chart_add_detail(plot, "the first %d schedulers", CHART_SCHEDULER_LIMIT);
    return found;
}

static interval figure_of(const job_summary *job, const contender *who, const char *measure)
{
    for (scheduler_cells cells = {0}; next_scheduler(job, &cells);) {
        const cell_summary *best =
            key_of(cells.cells)->scheduler == who->name ? fastest_cell(&cells, who->threads) : NULL;
        if (best)
            return measure_of(best, measure);
    }
    return (interval){.value = NAN};
}

/* Returns how many figures it has, also those that found no room. */
static size_t add_contender(chart *plot, const job_family *family, const contender *who,
                            const char *measure)
{
    g_autofree char *name =
        g_strdup_printf("%s, %u thread%s", who->name, who->threads, text_plural(who->threads));
    chart_series *series = chart_add_scheduler(plot, name, who->name, STROKE_SOLID);
    size_t figures = 0;
    for (unsigned i = 0; i < family->members->len; i++) {
        const family_member *member = member_at(family, i);
        interval figure = figure_of(member->job, who, measure);
        if (!isfinite(figure.value))
            continue;
        figures++;
        if (family->numeric) {
            chart_add_tic(plot, member->at, member->value);
            chart_add_point(series, point_of(member->at, 0, figure));
        } else if (plot->rows->len < CHART_ROW_LIMIT) {
            g_autofree char *label = g_strdup_printf("%s, %s", name, member->value);
            double row = chart_add_row(plot, label, measure_text(measure, figure.value).text);
            chart_add_point(series, point_of(0, row, figure));
        }
    }
    return figures;
}

chart *family_chart(const workload_jobs *workload, const job_family *family, const char *measure)
{
    const job_summary *first = member_at(family, 0)->job;
    g_autofree char *words = measure_words(measure);
    g_autofree char *slug = g_strdup_printf("%s-by-%s", words, family->swept);
    g_autofree char *topic =
        g_strdup_printf("%s %s %s", words, family->numeric ? "against" : "by", family->swept);
    chart *plot = job_chart_new(family->numeric ? CHART_LINES : CHART_BARS, workload, first,
                                family->swept, slug, topic);
    chart_set_settings(plot, family->swept, NULL);
    measure_label_axis(plot, measure);
    if (thresholds_vary(first->cells, first->count))
        chart_add_detail(plot, "each at its best threshold");

    g_autoptr(GArray) contenders = contenders_of(plot, family);
    size_t figures = 0;
    for (unsigned i = 0; i < contenders->len; i++)
        figures += add_contender(plot, family, &g_array_index(contenders, contender, i), measure);
    if (!family->numeric)
        add_shortfall(plot, plot->rows->len, figures, "bars");
    return plot;
}
