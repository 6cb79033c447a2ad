#include "report/comparison_text.h"

#include "base/number.h"
#include "report/table.h"
#include "report/text.h"
#include "results/csv_write.h"

#include <math.h>

/* Three digits would show a change of half a percent as none. */
static number_text ratio_text(double ratio)
{
    number_text text = number_short(ratio);
    if (ratio > 0.1 && ratio < 10)
        g_ascii_formatd(text.text, sizeof text.text, "%.3f", ratio);
    return text;
}

static void add_change(grid *table, const cell_change *change, bool name_machine)
{
    const cell_key *key = &change->new->key;
    g_autofree char *job = cell_job_label(key);
    grid_add(table, name_machine ? key->machine : "");
    grid_add(table, job);
    grid_add(table, key->scheduler);
    grid_addf(table, "%u", key->threads);
    grid_add(table, key->threshold ? number_setting(key->threshold).text : "");
    grid_add(table, number_seconds(change->old_seconds.value).text);
    grid_add(table, number_seconds(change->new_seconds.value).text);
    grid_add(table, ratio_text(change->ratio.value).text);
    table_add_range(table, change->ratio, ratio_text, !isnan(change->ratio.value));
    grid_add(table, verdict_name(change->verdict));
}

static void put_changes(GString *out, text_style style, const comparison *changes)
{
    static const char *const headings[] = {"machine",   "workload", "scheduler", "threads",
                                           "threshold", "old",      "new",       "new/old",
                                           "interval",  "verdict"};
    g_autoptr(grid) table = grid_new(style, "lllrrrrrll");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        grid_add(table, headings[i]);
    for (size_t i = 0; i < changes->count; i++)
        add_change(table, &changes->changes[i], changes->several_machines);
    grid_put(out, table);
}

static void put_overall(GString *out, const comparison *changes)
{
    if (isnan(changes->geometric_mean))
        return;
    g_string_append_printf(out, "\nThe geometric mean of new/old is %s.\n",
                           ratio_text(changes->geometric_mean).text);
    g_string_append(out, "The intervals hold together with 95% confidence. ");
    g_string_append(out, changes->paired ? "The runs were interleaved, and paired by round.\n"
                                         : "They leave out drift between the two sweeps.\n");
}

static void put_cell_item(GString *out, text_style style, const result_cell *cell,
                          const comparison *changes)
{
    g_autofree char *label = cell_label(&cell->key);
    g_autofree char *failures = cell_failures_label(cell);
    text_put(out, style, "- %s", label);
    if (changes->several_machines && *cell->key.machine)
        text_put(out, style, ", on %s", cell->key.machine);
    if (*failures)
        text_put(out, style, ": %s", failures);
    g_string_append_c(out, '\n');
}

static void put_cells(GString *out, text_style style, const char *title, const GPtrArray *cells,
                      const comparison *changes)
{
    if (cells->len)
        table_put_list_title(out, style, title);
    for (unsigned i = 0; i < cells->len; i++)
        put_cell_item(out, style, cells->pdata[i], changes);
}

static void put_failures(GString *out, text_style style, const comparison *changes)
{
    g_autoptr(GPtrArray) old = g_ptr_array_new();
    g_autoptr(GPtrArray) new = g_ptr_array_new();
    for (size_t i = 0; i < changes->count; i++) {
        const cell_change *change = &changes->changes[i];
        if (change->old->failures->len)
            g_ptr_array_add(old, (gpointer)change->old);
        if (change->new->failures->len)
            g_ptr_array_add(new, (gpointer)change->new);
    }
    put_cells(out, style, "Old runs without a time", old, changes);
    put_cells(out, style, "New runs without a time", new, changes);
}

static void put_outcome(GString *out, text_style style, const comparison *changes)
{
    const char *emphasis = style == TEXT_MARKDOWN ? "**" : "";
    size_t regressed = changes->verdicts[VERDICT_REGRESSION];
    size_t broken = changes->verdicts[VERDICT_BROKEN];
    size_t undecided = changes->verdicts[VERDICT_UNDECIDED];
    g_string_append_printf(out, "\n%s%s%s: %zu of %zu cell%s slowed beyond doubt by more than %s",
                           emphasis, comparison_fails(changes) ? "Failed" : "Passed", emphasis,
                           regressed, changes->count, text_plural(changes->count),
                           number_percent(changes->fail_above).text);
    if (broken)
        g_string_append_printf(out, "; %zu no longer run%s", broken, broken == 1 ? "s" : "");
    if (undecided)
        g_string_append_printf(out, "; %zu undecided", undecided);
    g_string_append(out, ".\n");
}

void comparison_put_text(GString *out, text_style style, const comparison *changes)
{
    if (changes->count)
        put_changes(out, style, changes);
    put_overall(out, changes);
    put_cells(out, style, "Only in old", changes->only_old, changes);
    put_cells(out, style, "Only in new", changes->only_new, changes);
    put_failures(out, style, changes);
    table_put_doubts(out, style, changes->doubts);
    if (changes->count)
        put_outcome(out, style, changes);
}

static void put_csv_row(GString *out, const cell_key *key, const cell_change *change,
                        const char *outcome)
{
    csv_put_cell(out, key);
    csv_put_text(out, key->machine);
    csv_put_number(out, change->old_seconds.value);
    csv_put_number(out, change->new_seconds.value);
    csv_put_number(out, change->ratio.value);
    csv_put_number(out, change->ratio.enough ? change->ratio.low : NAN);
    csv_put_number(out, change->ratio.enough ? change->ratio.high : NAN);
    csv_put_text(out, outcome);
    csv_end_line(out);
}

static void put_csv_side(GString *out, const GPtrArray *cells, bool is_old)
{
    for (unsigned i = 0; i < cells->len; i++) {
        const result_cell *cell = cells->pdata[i];
        interval seconds = median_interval(cell->samples);
        cell_change alone = {.old_seconds = is_old ? seconds : no_interval,
                             .new_seconds = is_old ? no_interval : seconds,
                             .ratio = no_interval};
        put_csv_row(out, &cell->key, &alone, is_old ? "only in old" : "only in new");
    }
}

void comparison_put_csv(GString *out, const comparison *changes)
{
    g_string_append(out, CSV_CELL_HEADER
                    "machine,old_seconds,new_seconds,ratio,ratio_low,ratio_high,verdict\n");
    for (size_t i = 0; i < changes->count; i++) {
        const cell_change *change = &changes->changes[i];
        put_csv_row(out, &change->new->key, change, verdict_name(change->verdict));
    }
    put_csv_side(out, changes->only_old, true);
    put_csv_side(out, changes->only_new, false);
}
