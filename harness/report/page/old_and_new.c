/* A comparison in words, as a chart and as a table. */
#include "base/number.h"
#include "report/charts/changes.h"
#include "report/page/sections.h"
#include "report/text.h"

#include <math.h>

enum {
    ROW_LIMIT = 1000,
    UNMATCHED_LIMIT = 25
};

static void put_verdicts(page *html, const comparison *changes)
{
    g_autoptr(GString) counts = g_string_new(NULL);
    for (int outcome = VERDICTS - 1; outcome >= 0; outcome--)
        if (changes->verdicts[outcome] > 0)
            g_string_append_printf(counts, "%s%s: %zu", counts->len ? ", " : "",
                                   verdict_name((verdict)outcome), changes->verdicts[outcome]);
    page_paragraph(html, comparison_fails(changes) ? TONE_WARNING : TONE_PLAIN,
                   "Verdicts on the %zu cell%s in both: %s. A regression is slower beyond doubt, "
                   "and by more than %s.",
                   changes->count, text_plural(changes->count), counts->str,
                   number_percent(changes->fail_above).text);
    if (isfinite(changes->geometric_mean))
        page_paragraph(html, TONE_PLAIN, "New takes %s× as long as old, by the geometric mean.",
                       number_short(changes->geometric_mean).text);
}

static void put_table(page *html, const comparison *changes)
{
    page_column(html, "cell", false);
    static const char *const figures[] = {"old", "new", "new over old", "from", "to"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        page_column(html, figures[i], true);
    page_column(html, "verdict", false);

    g_autoptr(GPtrArray) notable = notable_changes(changes, ROW_LIMIT);
    for (unsigned i = 0; i < notable->len; i++) {
        const cell_change *change = notable->pdata[i];
        g_autofree char *label = cell_label(&change->new->key);
        const double times[] = {change->old_seconds.value, change->new_seconds.value};
        const double ratios[] = {change->ratio.value, change->ratio.low, change->ratio.high};
        page_row(html);
        page_text_cell(html, label);
        for (size_t j = 0; j < G_N_ELEMENTS(times); j++)
            page_number_cell(html, times[j], number_seconds(times[j]).text);
        for (size_t j = 0; j < G_N_ELEMENTS(ratios); j++)
            page_number_cell(html, ratios[j], number_short(ratios[j]).text);
        page_text_cell(html, verdict_name(change->verdict));
    }
    if (notable->len < changes->count)
        page_paragraph(html, TONE_NOTE,
                       "These are the %u most changed; `heist compare` prints all.", notable->len);
}

static void put_unmatched(page *html, const char *title, const GPtrArray *cells)
{
    if (cells->len > 0)
        page_subheading(html, title);
    for (unsigned i = 0; i < MIN(cells->len, UNMATCHED_LIMIT); i++) {
        g_autofree char *label = cell_label(&((const result_cell *)cells->pdata[i])->key);
        page_item(html, NULL, label);
    }
    if (cells->len > UNMATCHED_LIMIT)
        page_paragraph(html, TONE_NOTE, "And %u more.", cells->len - UNMATCHED_LIMIT);
}

void put_comparison(page *html, const comparison *changes, const chart *plot)
{
    put_verdicts(html, changes);
    put_doubts(html, changes->doubts);
    if (plot)
        page_chart(html, plot);
    put_table(html, changes);
    put_unmatched(html, "Only in the old results", changes->only_old);
    put_unmatched(html, "Only in the new results", changes->only_new);
}
