#include "report/draw/script.h"

#include "base/number.h"
#include "report/assets.h"
#include "report/draw/layout.h"
#include "report/draw/looks.h"
#include "report/draw/quote.h"

static const char *const bodies[] = {
    [CHART_LINES] = asset_lines_gp,
    [CHART_BARS] = asset_bars_gp,
    [CHART_DISTRIBUTION] = asset_distribution_gp,
    [CHART_SPANS] = asset_spans_gp,
    [CHART_RATIOS] = asset_ratios_gp,
    [CHART_HEATMAP] = asset_heatmap_gp,
};

static void put_number(GString *script, const char *name, double value)
{
    g_string_append_printf(script, "%s = %s\n", name, number_plain(value).text);
}

static void put_text(GString *script, const char *name, const char *text)
{
    g_string_append_printf(script, "%s = ", name);
    quote_text(script, text ? text : "");
    g_string_append_c(script, '\n');
}

static void put_range(GString *script, const char *axis, const axis_range *range)
{
    g_string_append_printf(script, "%s_min = real(%s); %s_max = real(%s); %s_log = %u\n", axis,
                           number_plain(range->min).text, axis, number_plain(range->max).text, axis,
                           range->log_base);
}

static void put_frame(GString *script, const chart *plot, const chart_layout *layout)
{
    g_autofree char *value_label = *layout->unit
                                       ? g_strdup_printf("%s (%s)", plot->value_label, layout->unit)
                                       : g_strdup(plot->value_label);
    put_text(script, "name", plot->name);
    put_text(script, "heading", plot->heading);
    put_text(script, "detail", plot->detail->str);
    put_text(script, "at_label", plot->at_label);
    put_text(script, "row_axis_label", plot->row_label);
    put_text(script, "value_label", value_label);
    put_number(script, "value_scale", layout->unit_size);
    put_range(script, "value", &layout->value);
    put_range(script, "at", &layout->at);
    put_number(script, "width", layout->width);
    put_number(script, "height", layout->height);
    put_number(script, "left_margin", layout->left_margin);
    put_number(script, "right_margin", layout->right_margin);
    put_number(script, "top_margin", layout->top_margin);
}

static void put_series(GString *script, const chart *plot, GHashTable *looks)
{
    g_string_append_printf(script,
                           "\nseries_count = %u\narray series_name[series_count]; "
                           "array series_look[series_count]; array series_dashed[series_count]\n",
                           plot->series->len);
    unsigned first_marks = 1;
    for (unsigned i = 1; i <= plot->series->len; i++) {
        const chart_series *series = plot->series->pdata[i - 1];
        g_string_append_printf(
            script, "series_look[%u] = %u; series_dashed[%u] = %d; series_name[%u] = ", i,
            looks_index(looks, series), i, series->stroke == STROKE_DASHED, i);
        quote_text(script, series->name);
        g_string_append_c(script, '\n');
        first_marks += series->stroke != STROKE_MARKS;
    }
    put_number(script, "first_marks", first_marks);
}

static void put_tics(GString *script, const chart *plot, const chart_layout *layout)
{
    g_autoptr(GPtrArray) tics = layout_tics(plot, layout);
    g_string_append_printf(script, "\ntic_count = %u\n", tics->len);
    if (tics->len > 0)
        g_string_append(script, "array tic_at[tic_count]; array tic_label[tic_count]\n");
    for (unsigned i = 1; i <= tics->len; i++) {
        const chart_tic *tic = tics->pdata[i - 1];
        g_string_append_printf(script, "tic_at[%u] = %s; tic_label[%u] = ", i,
                               number_plain(tic->at).text, i);
        quote_tic(script, tic->label);
        g_string_append_c(script, '\n');
    }
}

static void put_rows(GString *script, const chart *plot)
{
    g_string_append_printf(script, "\nrow_count = %u\n", plot->rows->len);
    if (plot->rows->len > 0)
        g_string_append(script, "array row_label[row_count]; array row_note[row_count]\n");
    for (unsigned i = 1; i <= plot->rows->len; i++) {
        const chart_row *row = &g_array_index(plot->rows, chart_row, i - 1);
        g_string_append_printf(script, "row_label[%u] = ", i);
        quote_tic(script, row->label);
        g_string_append_printf(script, "; row_note[%u] = ", i);
        quote_tic(script, row->note);
        g_string_append_c(script, '\n');
    }
}

GString *script_text(const chart *plot, GHashTable *looks)
{
    chart_layout layout = layout_of(plot);
    GString *script = g_string_new(NULL);
    g_string_append_printf(script, "# To redraw it, in this folder: gnuplot %s.gp\n\n", plot->name);
    g_string_append(script, "reset session\nset encoding utf8\n");
    put_frame(script, plot, &layout);
    put_series(script, plot, looks);
    put_tics(script, plot, &layout);
    put_rows(script, plot);
    g_string_append_printf(script, "\n%s", asset_style_gp);
    if (layout_has_rows(plot->kind))
        g_string_append_printf(script, "\n%s", asset_rows_gp);
    g_string_append_printf(script, "\n%s\n%s", bodies[plot->kind], asset_formats_gp);
    return script;
}

GString *script_data(const chart *plot)
{
    GString *data = g_string_new("# at row value low high\n");
    for (unsigned i = 0; i < plot->series->len; i++) {
        const GArray *points = ((const chart_series *)plot->series->pdata[i])->points;
        g_string_append(data, i > 0 ? "\n\n" : "");
        for (unsigned j = 0; j < points->len; j++) {
            const chart_point *point = &g_array_index(points, chart_point, j);
            g_string_append_printf(data, "%s %s %s %s %s\n", number_plain(point->at).text,
                                   number_plain(point->row).text, number_plain(point->value).text,
                                   number_plain(point->low).text, number_plain(point->high).text);
        }
    }
    return data;
}
