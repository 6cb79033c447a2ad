#include "report/report.h"

#include "report/charts/changes.h"
#include "report/charts/plan.h"
#include "report/output.h"
#include "report/page/sections.h"
#include "report/summary_csv.h"
#include "report/text.h"
#include "results/csv_write.h"

#include <stdio.h>

#define SUMMARY_START CSV_CELL_HEADER "machine,runs,"

/* These bound the time that a report takes and the size of its page, whatever the results. */
enum {
    WORKLOAD_LIMIT = 100,
    CHART_LIMIT = 150,
    CHARTS_PER_WORKLOAD = 40,
    TABLE_ROW_LIMIT = 3000,
    FINDING_LIMIT = 100,
    FINDINGS_PER_WORKLOAD = 8,
    NOTE_LIMIT = 500,
};

/* What the page shows of one workload. */
typedef struct chapter {
    workload_jobs workload;
    chart_plan plan;
} chapter;

typedef struct report {
    const summary *all;
    GArray *chapters; /* chapter */
    size_t workloads; /* also those without a chapter */
    const comparison *changes;
    chart *changes_chart;
} report;

static chapter *chapter_at(const report *contents, unsigned index)
{
    return &g_array_index(contents->chapters, chapter, index);
}

static void chapter_clear(gpointer data)
{
    g_ptr_array_unref(((chapter *)data)->plan.charts);
}

static void plan_chapters(report *contents)
{
    g_array_set_clear_func(contents->chapters, chapter_clear);
    for (workload_jobs workload = {0}; next_workload(contents->all, &workload);) {
        if (contents->workloads++ >= WORKLOAD_LIMIT)
            continue;
        chapter next = {workload, plan_charts(&workload)};
        g_array_append_val(contents->chapters, next);
    }
}

/* Every workload's first chart, then every one's second, and so on while there is room. Names are
 * given in this order, so those of the first charts stay the same as a folder grows. */
static GPtrArray *choose_charts(const report *contents)
{
    GPtrArray *chosen = g_ptr_array_new();
    if (contents->changes_chart)
        g_ptr_array_add(chosen, contents->changes_chart);
    for (unsigned turn = 0; turn <= CHARTS_PER_WORKLOAD; turn++) {
        for (unsigned i = 0; i < contents->chapters->len; i++) {
            chart_plan *plan = &chapter_at(contents, i)->plan;
            if (turn >= plan->charts->len)
                continue;
            if (turn < CHARTS_PER_WORKLOAD && chosen->len < CHART_LIMIT)
                g_ptr_array_add(chosen, plan->charts->pdata[turn]);
            else
                plan->partial = true;
        }
    }
    return chosen;
}

static void put_opening(page *html, const report *contents)
{
    const summary *all = contents->all;
    size_t chapters = MAX(1, contents->chapters->len);
    page_section(html, "Findings");
    if (all->failed_runs > 0)
        page_paragraph(html, TONE_WARNING,
                       "%zu of the runs gave no time: see \"What failed\" below.",
                       all->failed_runs);
    for (unsigned i = 0; i < contents->chapters->len; i++)
        put_findings(html, &chapter_at(contents, i)->workload,
                     MIN(FINDINGS_PER_WORKLOAD, FINDING_LIMIT / chapters));
    if (contents->workloads > chapters)
        page_paragraph(html, TONE_WARNING,
                       "This page shows the first %zu of %zu workloads; summary.csv has all.",
                       chapters, contents->workloads);
    put_failures(html, all);
    put_doubts(html, all->doubts);
    page_paragraph(html, TONE_NOTE,
                   "From %zu run%s of %zu cell%s. Times are medians. Ranges in brackets and error "
                   "bars are 95%% intervals. A tie cannot be told from the fastest, allowing for "
                   "the number of cells compared; undecided means too few rounds to say.",
                   all->set->rows, text_plural(all->set->rows), all->cell_count,
                   text_plural(all->cell_count));
}

static void put_chapter(page *html, const chapter *part, size_t row_limit)
{
    g_autofree char *title = workload_title(&part->workload);
    page_section(html, title);
    for (unsigned i = 0; i < part->plan.charts->len; i++)
        page_chart(html, part->plan.charts->pdata[i]);
    if (part->plan.partial)
        page_paragraph(html, TONE_NOTE,
                       "Some charts are left out, to keep the report short. To see them, run "
                       "heist report on a CSV file with fewer workloads, sizes or parameters.");
    put_cell_table(html, &part->workload, row_limit);
}

static void put_body(page *html, const report *contents)
{
    put_opening(html, contents);
    page_contents(html);
    if (contents->changes) {
        page_section(html, "Old against new");
        page_paragraph(html, TONE_NOTE,
                       "Old is the first input, and new the second. The rest of this page pools "
                       "their runs where they come from one build on one kind of machine.");
        put_comparison(html, contents->changes, contents->changes_chart);
    }
    for (unsigned i = 0; i < contents->chapters->len; i++)
        put_chapter(html, chapter_at(contents, i), TABLE_ROW_LIMIT / contents->chapters->len);
    page_section(html, "Machine and command");
    put_origin(html, contents->all->set);
}

static bool write_page(const summary *all, const comparison *changes, const char *out,
                       GError **error)
{
    g_autoptr(GArray) chapters = g_array_new(FALSE, FALSE, sizeof(chapter));
    g_autoptr(chart) old_and_new = changes ? changes_chart(changes) : NULL;
    report contents = {all, chapters, 0, changes, old_and_new};
    plan_chapters(&contents);
    g_autoptr(GPtrArray) charts = choose_charts(&contents);

    g_autoptr(page) html = page_new("heist report");
    GError *fault = output_draw(html, charts, out, REPORT_FILE);
    put_body(html, &contents);
    return output_finish(html, out, REPORT_FILE, fault, error);
}

/* A pipe cannot, and opening a named one again would wait for ever. */
static bool can_be_read_again(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR);
}

static void tell_notes(const summary *all)
{
    const result_set *set = all->set;
    for (unsigned i = 0; i < set->notes->len; i++) {
        g_autofree char *note = text_displayable(set->notes->pdata[i], NOTE_LIMIT);
        fprintf(stderr, "heist: note: %s\n", note);
    }
    if (summary_csv_metrics(all) < all->metric_names->len)
        fprintf(stderr, "heist: note: " SUMMARY_FILE " has room for the first %u of %u metrics.\n",
                summary_csv_metrics(all), all->metric_names->len);
}

/* Input number `index` alone, if there are two: they may be an old and a new measurement. */
static result_set *side_of(const char *const *inputs, size_t index)
{
    if (!inputs[0] || !inputs[1] || inputs[2] || !can_be_read_again(inputs[index]))
        return NULL;
    return results_load_times((const char *const[]){inputs[index], NULL}, NULL);
}

bool report_write(const char *const *inputs, const char *out, GError **error)
{
    if (output_holds(out, PROFILE_FILE) && output_holds(out, REPORT_FILE))
        return fail_input(error, "%s holds a profile, whose page a report would replace", out);
    g_autoptr(result_set) set = results_load(inputs, error);
    if (!set || !output_check(out, SUMMARY_FILE, SUMMARY_START, error) ||
        !output_check(out, REPORT_FILE, PAGE_START, error))
        return false;
    g_autoptr(summary) all = summarise(set);
    tell_notes(all);
    if (!summary_csv_write(all, out, error))
        return false;

    g_autoptr(result_set) old = side_of(inputs, 0);
    g_autoptr(result_set) new = side_of(inputs, 1);
    g_autoptr(comparison) changes =
        old && new ? compare_sets(old, new, DEFAULT_FAIL_ABOVE, false) : NULL;
    return write_page(all, changes && changes->count > 0 ? changes : NULL, out, error);
}

bool report_write_comparison(const comparison *changes, const char *out, GError **error)
{
    if (!output_check(out, COMPARISON_FILE, PAGE_START, error))
        return false;
    g_autoptr(GPtrArray) charts = chart_list_new();
    chart *plot = changes_chart(changes);
    if (plot)
        g_ptr_array_add(charts, plot);

    g_autoptr(page) html = page_new("heist: old against new");
    GError *fault = output_draw(html, charts, out, COMPARISON_FILE);
    put_comparison(html, changes, plot);
    page_section(html, "The old results");
    put_origin(html, changes->old);
    page_section(html, "The new results");
    put_origin(html, changes->new);
    return output_finish(html, out, COMPARISON_FILE, fault, error);
}
