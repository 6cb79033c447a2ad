#include "report/charts/changes.h"

#include "report/charts/measure.h"

#include <math.h>

static int gravity(const cell_change *change)
{
    switch (change->verdict) {
    case VERDICT_BROKEN:
    case VERDICT_REGRESSION:
        return 2;
    case VERDICT_FASTER:
    case VERDICT_SLOWER:
    case VERDICT_FIXED:
        return 1;
    default:
        return 0;
    }
}

static int compare_notability(gconstpointer a, gconstpointer b)
{
    const cell_change *first = *(const cell_change *const *)a;
    const cell_change *second = *(const cell_change *const *)b;
    if (gravity(first) != gravity(second))
        return gravity(second) - gravity(first);
    double first_size = fmax(0, fabs(log(first->ratio.value)));
    double second_size = fmax(0, fabs(log(second->ratio.value)));
    return (first_size < second_size) - (first_size > second_size);
}

GPtrArray *notable_changes(const comparison *changes, size_t limit)
{
    GPtrArray *notable = g_ptr_array_new();
    for (size_t i = 0; i < changes->count; i++)
        g_ptr_array_add(notable, &changes->changes[i]);
    keep_best(notable, limit, compare_notability);
    return notable;
}

/* Heads the rows of a job, which then need not repeat its name. */
static void add_job_row(chart *plot, const cell_key *key)
{
    g_autofree char *job = cell_job_label(key);
    g_autofree char *label = g_strconcat(job, ":", NULL);
    chart_add_row(plot, label, "");
}

chart *changes_chart(const comparison *changes)
{
    g_autoptr(chart) plot = chart_new(CHART_RATIOS, "Old against new", "", "time of each cell");
    chart_set_values(plot, "new time over old time (×)", UNIT_NONE, SCALE_FITTING);
    chart_add_detail(plot, "intervals are corrected for the number of cells");
    add_shortfall(plot, CHART_ROW_LIMIT, changes->count, "cells, the most changed");
    chart_series *faster = chart_add_series(plot, "faster", LOOK_FASTER, STROKE_SOLID);
    chart_series *slower = chart_add_series(plot, "slower", LOOK_SLOWER, STROKE_SOLID);
    chart_series *other = chart_add_series(plot, "tie or undecided", LOOK_UNCHANGED, STROKE_SOLID);

    const cell_key *previous = NULL;
    g_autoptr(GPtrArray) notable = notable_changes(changes, CHART_ROW_LIMIT);
    for (unsigned i = 0; i < notable->len; i++) {
        const cell_change *change = notable->pdata[i];
        const cell_key *key = &change->new->key;
        if (!previous || !cell_key_same_job(previous, key))
            add_job_row(plot, key);
        previous = key;
        g_autofree char *label = cell_setting_label(key);
        g_autoptr(GString) note = g_string_new(NULL);
        if (isfinite(change->ratio.value))
            g_string_printf(note, "%s×, ", number_short(change->ratio.value).text);
        g_string_append(note, verdict_name(change->verdict));
        chart_series *series = gravity(change) == 0                ? other
                               : change->verdict == VERDICT_FASTER ? faster
                                                                   : slower;
        chart_add_point(series, point_of(0, chart_add_row(plot, label, note->str), change->ratio));
    }
    return chart_prune(plot) ? g_steal_pointer(&plot) : NULL;
}
