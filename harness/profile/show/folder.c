#include "profile/show/folder.h"

#include "base/file.h"
#include "base/number.h"
#include "profile/show/charts.h"
#include "profile/show/trace_json.h"
#include "profile/show/words.h"
#include "report/output.h"
#include "report/page/sections.h"

#define SCALING_FILE "scaling.csv"
#define TRACE_FILE "trace.json"

bool profile_check_folder(const char *out, GError **error)
{
    if (!output_check(out, PROFILE_PAGE, PAGE_START, error))
        return false;
    if (output_holds(out, RUNS_FILE) ||
        (output_holds(out, PROFILE_PAGE) && !output_holds(out, PROFILE_FILE)))
        return fail_input(error, "%s holds other results; choose another folder with --out", out);
    return output_check(out, PROFILE_FILE, PROFILE_CSV_HEADER, error) &&
           output_check(out, SCALING_FILE, SCALING_CSV_HEADER, error) &&
           output_check(out, TRACE_FILE, TRACE_START, error);
}

/* Empties `content`. */
static bool store(const char *out, const char *name, GString *content, GError **error)
{
    g_autofree char *path = g_build_filename(out, name, NULL);
    bool stored = file_replace(path, content, error);
    g_string_truncate(content, 0);
    return stored;
}

static bool store_files(const profile *self, const char *title, const char *out, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    profile_put_csv(text, self);
    if (!store(out, PROFILE_FILE, text, error))
        return false;
    profile_put_scaling_csv(text, self);
    if (!store(out, SCALING_FILE, text, error))
        return false;
    trace_put_json(text, &self->timeline, title);
    return store(out, TRACE_FILE, text, error);
}

static void put_verdict(page *html, const profile *self)
{
    g_autofree char *title = g_strdup_printf("Diagnosis for %u cores", self->known.cores);
    g_autoptr(GPtrArray) figures = profile_figures(self);
    page_section(html, title);
    page_paragraph(html, TONE_PLAIN, "%s %s", self->verdict.finding,
                   self->verdict.advice ? self->verdict.advice : "");
    for (unsigned i = 0; i < figures->len; i += 2)
        page_item(html, figures->pdata[i], figures->pdata[i + 1]);
}

static void put_points(page *html, const profile *self)
{
    page_column(html, "scheduler", false);
    for (const char *const *name =
             (const char *const[]){"cores", "bound", "predicted speedup", "measured speedup", NULL};
         *name; name++)
        page_column(html, *name, true);
    for (unsigned i = 0; i < self->points->len; i++) {
        const scaling_point *point = &g_array_index(self->points, scaling_point, i);
        const double speedups[] = {profile_bound(self, point->threads), point->predicted,
                                   point->measured.value};
        page_row(html);
        page_text_cell(html, point->scheduler);
        page_number_cell(html, point->threads, number_plain(point->threads).text);
        for (size_t j = 0; j < G_N_ELEMENTS(speedups); j++)
            page_number_cell(html, speedups[j], number_short(speedups[j]).text);
    }
}

static void put_timeline(page *html, const timeline *run, const chart *plot)
{
    uint64_t parts = 0;
    for (unsigned i = 0; i < run->slices->len; i++)
        parts += g_array_index(run->slices, time_slice, i).parts;
    page_section(html, "Timeline");
    page_chart(html, plot);
    page_paragraph(html, TONE_NOTE,
                   "A task here is a recorded fork or a job, with the forks that it made as plain "
                   "calls. The tracer's cost is not taken out. To zoom in, open " TRACE_FILE
                   " in Perfetto.");
    if (parts > run->slices->len)
        page_paragraph(html, TONE_NOTE,
                       "To bound memory, its %s slices were merged into %s, the shortest first.",
                       number_count((double)parts).text, number_count(run->slices->len).text);
}

static const chart *add_chart(GPtrArray *charts, chart *plot)
{
    chart_prune(plot);
    g_ptr_array_add(charts, plot);
    return plot;
}

bool profile_write(const profile *self, const result_set *measured, const char *out, GError **error)
{
    g_autofree char *title = profile_title(self);
    if (!store_files(self, title, out, error))
        return false;
    g_autofree char *heading = g_strconcat("Profile of ", title, NULL);
    g_autoptr(page) html = page_new(heading);
    g_autoptr(GPtrArray) charts = chart_list_new();
    const chart *scaling = add_chart(charts, prediction_chart(self));
    const chart *sizes = add_chart(charts, task_size_chart(self));
    const chart *workers = add_chart(charts, timeline_chart(self));
    GError *fault = output_draw(html, charts, out, PROFILE_PAGE);

    page_contents(html);
    put_verdict(html, self);
    g_autoptr(GPtrArray) notes = profile_notes(self, measured);
    for (unsigned i = 0; i < notes->len; i++)
        page_paragraph(html, TONE_NOTE, "%s", (char *)notes->pdata[i]);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    results_doubts(measured, doubts);
    put_doubts(html, doubts);
    page_section(html, "Predicted scaling");
    page_chart(html, scaling);
    page_paragraph(html, TONE_NOTE, PREDICTION_LIMITS);
    put_timeline(html, &self->timeline, workers);
    page_section(html, "Task sizes");
    page_chart(html, sizes);
    page_section(html, "All speedups");
    put_points(html, self);
    page_section(html, "Machine and command");
    put_origin(html, measured);
    return output_finish(html, out, PROFILE_PAGE, fault, error);
}
