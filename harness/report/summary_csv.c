#include "report/summary_csv.h"

#include "base/file.h"
#include "results/csv_write.h"

#include <math.h>

static const char fixed_header[] =
    CSV_CELL_HEADER "machine,runs,failed_runs,median_seconds,ci_low_seconds,ci_high_seconds,"
                    "confidence,baseline,speedup,speedup_low,speedup_high,efficiency,verdict,"
                    "answer,message,";

/* Cells that each have other metrics would otherwise make a file of gigabytes of commas. */
#define METRIC_FIELDS_MAX 64000000

unsigned summary_csv_metrics(const summary *all)
{
    return (unsigned)MIN(all->metric_names->len, METRIC_FIELDS_MAX / MAX(all->cell_count, 1));
}

/* A metric that is named like a fixed column gets a prefix, so that names stay unique. */
static void put_header(GString *out, const summary *all)
{
    g_auto(GStrv) fixed = g_strsplit(fixed_header, ",", -1);
    g_string_append(out, fixed_header);
    for (unsigned i = 0; i < summary_csv_metrics(all); i++) {
        const char *name = all->metric_names->pdata[i];
        bool taken = g_strv_contains((const char *const *)fixed, name);
        g_autofree char *heading = g_strconcat(taken ? "metric_" : "", name, NULL);
        csv_put_text(out, heading);
    }
    csv_end_line(out);
}

static void put_cell(GString *out, const summary *all, const cell_summary *cell)
{
    const result_cell *rows = cell->cell;
    g_autofree char *baseline = summary_baseline_label(cell);
    g_autofree char *message = cell_failures_label(rows);
    csv_put_cell(out, &rows->key);
    csv_put_text(out, rows->key.machine);
    csv_put_number(out, rows->samples->len);
    csv_put_number(out, cell_failed_runs(rows));
    csv_put_number(out, cell->seconds.value);
    csv_put_number(out, cell->seconds.low);
    csv_put_number(out, cell->seconds.high);
    csv_put_number(out, rows->samples->len ? cell->seconds.confidence : NAN);
    csv_put_text(out, baseline);
    csv_put_number(out, cell->speedup.value);
    csv_put_number(out, cell->speedup.enough ? cell->speedup.low : NAN);
    csv_put_number(out, cell->speedup.enough ? cell->speedup.high : NAN);
    csv_put_number(out, cell->efficiency);
    csv_put_text(out, standing_name(cell->rank.standing));
    csv_put_text(out, rows->answer);
    csv_put_text(out, message);
    for (unsigned i = 0; i < summary_csv_metrics(all); i++)
        csv_put_number(out, summary_metric(cell, all->metric_names->pdata[i]));
    csv_end_line(out);
}

bool summary_csv_write(const summary *all, const char *folder, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    put_header(out, all);
    for (size_t i = 0; i < all->cell_count; i++)
        put_cell(out, all, &all->cells[i]);
    g_autofree char *path = g_build_filename(folder, SUMMARY_FILE, NULL);
    return file_replace(path, out, error);
}
