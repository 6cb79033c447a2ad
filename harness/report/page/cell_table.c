/* A workload's cells as a sortable table. */
#include "base/number.h"
#include "report/page/sections.h"

#include <math.h>

enum {
    METRIC_COLUMN_LIMIT = 10
};

/* The columns that have something to show. */
typedef struct columns {
    bool size, params, threshold;
    GPtrArray *metrics;
} columns;

static columns columns_of(const workload_jobs *workload, const GPtrArray *cells)
{
    static const char *const common[] = {"cpu_seconds", "peak_rss_bytes", "steals"};
    columns shown = {.metrics = own_metrics(workload)};
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++) {
        bool present = false;
        for (unsigned j = 0; j < cells->len && !present; j++)
            present = !isnan(summary_metric(cells->pdata[j], common[i]));
        if (present)
            g_ptr_array_add(shown.metrics, (gpointer)common[i]);
    }
    g_ptr_array_set_size(shown.metrics, (int)MIN(shown.metrics->len, METRIC_COLUMN_LIMIT));
    for (unsigned i = 0; i < cells->len; i++) {
        const cell_key *key = key_of(cells->pdata[i]);
        shown.size |= key->size != 0;
        shown.params |= *key->params != '\0';
        shown.threshold |= key->threshold != 0;
    }
    return shown;
}

static void put_header(page *html, const columns *shown)
{
    if (shown->size)
        page_column(html, "size", true);
    if (shown->params)
        page_column(html, "parameters", false);
    page_column(html, "scheduler", false);
    page_column(html, "threads", true);
    if (shown->threshold)
        page_column(html, "threshold", true);
    static const char *const figures[] = {"runs", "median", "interval", "speedup", "efficiency"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        page_column(html, figures[i], true);
    page_column(html, "against", false);
    for (unsigned i = 0; i < shown->metrics->len; i++)
        page_column(html, shown->metrics->pdata[i], true);
    page_column(html, "verdict", false);
}

static void put_setting(page *html, int64_t value)
{
    page_number_cell(html, value != 0 ? (double)value : NAN, number_setting(value).text);
}

static void put_verdict(page *html, const cell_summary *cell)
{
    g_autoptr(GString) text = g_string_new(standing_name(cell->rank.standing));
    for (unsigned i = 0; i < cell->cell->failures->len; i++) {
        const failure *fault = &g_array_index(cell->cell->failures, failure, i);
        g_string_append_printf(text, "%s%u %s", text->len ? "; " : "", fault->count,
                               run_status_name(fault->status));
    }
    if (cell->oversubscribed)
        g_string_append_printf(text, "%smore threads than cores", text->len ? "; " : "");
    page_text_cell(html, text->str);
}

static void put_figures(page *html, const cell_summary *cell)
{
    const interval *time = &cell->seconds;
    g_autofree char *range =
        g_strdup_printf("%s to %s%s", number_seconds(time->low).text,
                        number_seconds(time->high).text, time->enough ? "" : "*");
    g_autofree char *speedup = g_strconcat(number_short(cell->speedup.value).text, "×", NULL);
    g_autofree char *baseline = summary_baseline_label(cell);
    page_number_cell(html, cell->cell->samples->len, number_plain(cell->cell->samples->len).text);
    page_number_cell(html, time->value, number_seconds(time->value).text);
    page_number_cell(html, (time->high - time->low) / time->value, range);
    page_number_cell(html, cell->speedup.value, speedup);
    page_number_cell(html, cell->efficiency, number_percent(cell->efficiency).text);
    page_text_cell(html, baseline);
}

static void put_row(page *html, const columns *shown, const cell_summary *cell)
{
    const cell_key *key = key_of(cell);
    page_row(html);
    if (shown->size)
        put_setting(html, key->size);
    if (shown->params)
        page_text_cell(html, key->params);
    page_text_cell(html, key->scheduler);
    put_setting(html, key->threads);
    if (shown->threshold)
        put_setting(html, key->threshold);
    put_figures(html, cell);
    for (unsigned i = 0; i < shown->metrics->len; i++) {
        double median = summary_metric(cell, shown->metrics->pdata[i]);
        page_number_cell(html, median, number_metric(shown->metrics->pdata[i], median).text);
    }
    put_verdict(html, cell);
}

void put_cell_table(page *html, const workload_jobs *workload, size_t limit)
{
    const job_summary *last = &workload->jobs[workload->count - 1];
    size_t count = (size_t)(last->cells + last->count - workload->jobs->cells);
    g_autoptr(GPtrArray) cells = best_cells(workload->jobs->cells, count, limit);
    columns shown = columns_of(workload, cells);
    put_header(html, &shown);
    bool too_few = false;
    for (unsigned i = 0; i < cells->len; i++) {
        const cell_summary *cell = cells->pdata[i];
        put_row(html, &shown, cell);
        too_few |= is_timed(cell) && !cell->seconds.enough;
    }
    g_ptr_array_unref(shown.metrics);
    if (too_few)
        page_paragraph(
            html, TONE_NOTE,
            "* Too few runs for a 95%% interval: this is their range, as in the charts.");
    if (cells->len < count)
        page_paragraph(html, TONE_NOTE, "These are the best %u of %zu cells; summary.csv has all.",
                       cells->len, count);
}
