#include "report/draw/chart.h"

#include "report/text.h"

#include <math.h>

enum {
    LABEL_LIMIT = 72,
    HEADING_LIMIT = 120,
    NAME_LIMIT = 80,
    CURVE_POINT_LIMIT = 100
};

static void series_free(gpointer data)
{
    chart_series *series = data;
    g_free(series->name);
    g_free(series->scheduler);
    g_array_unref(series->points);
    g_free(series);
}

static void tic_clear(gpointer data)
{
    g_free(((chart_tic *)data)->label);
}

static void row_clear(gpointer data)
{
    chart_row *row = data;
    g_free(row->label);
    g_free(row->note);
}

/* gnuplot runs a file name that starts with < or |, so names keep letters and digits alone. */
static void put_name_part(GString *name, const char *text)
{
    size_t limit = name->len + NAME_LIMIT;
    for (; *text && name->len < limit; text++) {
        if (g_ascii_isalnum(*text))
            g_string_append_c(name, g_ascii_tolower(*text));
        else if (name->len > 0 && name->str[name->len - 1] != '-')
            g_string_append_c(name, '-');
    }
    if (name->len > 0 && name->str[name->len - 1] != '-')
        g_string_append_c(name, '-');
}

static char *file_name(const char *subject, const char *slug)
{
    GString *name = g_string_new(NULL);
    put_name_part(name, subject);
    put_name_part(name, slug);
    if (name->len == 0)
        g_string_assign(name, "chart-");
    return g_string_free(g_string_truncate(name, name->len - 1), FALSE);
}

chart *chart_new(chart_kind kind, const char *subject, const char *slug, const char *topic)
{
    g_autofree char *heading = g_strdup_printf("%s: %s", subject, topic);
    chart *plot = g_new(chart, 1);
    *plot = (chart){
        .kind = kind,
        .name = file_name(subject, slug),
        .heading = text_displayable(heading, HEADING_LIMIT),
        .detail = g_string_new(NULL),
        .series = g_ptr_array_new_with_free_func(series_free),
        .tics = g_array_new(FALSE, FALSE, sizeof(chart_tic)),
        .rows = g_array_new(FALSE, FALSE, sizeof(chart_row)),
    };
    g_array_set_clear_func(plot->tics, tic_clear);
    g_array_set_clear_func(plot->rows, row_clear);
    return plot;
}

void chart_free(chart *plot)
{
    g_free(plot->name);
    g_free(plot->heading);
    g_string_free(plot->detail, TRUE);
    g_free(plot->value_label);
    g_free(plot->at_label);
    g_free(plot->row_label);
    g_ptr_array_unref(plot->series);
    g_array_unref(plot->tics);
    g_array_unref(plot->rows);
    g_free(plot->svg);
    g_free(plot);
}

static void free_listed(gpointer plot)
{
    chart_free(plot);
}

GPtrArray *chart_list_new(void)
{
    return g_ptr_array_new_with_free_func(free_listed);
}

static void set_label(char **label, const char *text)
{
    g_free(*label);
    *label = text_displayable(text, LABEL_LIMIT);
}

void chart_set_values(chart *plot, const char *label, chart_unit unit, chart_scale scale)
{
    set_label(&plot->value_label, label);
    plot->unit = unit;
    plot->scale = scale;
}

void chart_set_settings(chart *plot, const char *at_label, const char *row_label)
{
    set_label(&plot->at_label, at_label);
    set_label(&plot->row_label, row_label);
}

void chart_add_detail(chart *plot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *phrase = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = text_displayable(phrase, HEADING_LIMIT);
    if (*shown)
        g_string_append_printf(plot->detail, "%s%s", plot->detail->len ? "; " : "", shown);
}

chart_series *chart_add_series(chart *plot, const char *name, chart_look look, chart_stroke stroke)
{
    chart_series *series = g_new(chart_series, 1);
    *series = (chart_series){
        .name = text_displayable(name, LABEL_LIMIT),
        .look = look,
        .stroke = stroke,
        .points = g_array_new(FALSE, FALSE, sizeof(chart_point)),
    };
    g_ptr_array_add(plot->series, series);
    return series;
}

chart_series *chart_add_scheduler(chart *plot, const char *name, const char *scheduler,
                                  chart_stroke stroke)
{
    chart_series *series = chart_add_series(plot, name, LOOK_SCHEDULER, stroke);
    series->scheduler = g_strdup(scheduler);
    return series;
}

/* Nothing real lies beyond these sizes, and the arithmetic of an axis would overflow there. */
static double drawable(double value)
{
    return value == 0 ? 0 : copysign(fmin(fmax(fabs(value), 1e-30), 1e30), value);
}

void chart_add_point(chart_series *series, chart_point point)
{
    if (!isfinite(point.value))
        return;
    if (!isfinite(point.low) || !isfinite(point.high) || (point.low == 0 && point.high == 0))
        point.low = point.high = point.value;
    point.value = drawable(point.value);
    point.low = drawable(point.low);
    point.high = drawable(point.high);
    g_array_append_val(series->points, point);
}

void chart_add_tic(chart *plot, double at, const char *label)
{
    unsigned index = 0;
    for (unsigned end = plot->tics->len; index < end;) {
        unsigned middle = index + (end - index) / 2;
        if (g_array_index(plot->tics, chart_tic, middle).at > at)
            end = middle;
        else
            index = middle + 1;
    }
    if (index > 0 && g_array_index(plot->tics, chart_tic, index - 1).at == at)
        return;
    chart_tic tic = {at, text_displayable(label, LABEL_LIMIT)};
    g_array_insert_val(plot->tics, index, tic);
}

double chart_add_row(chart *plot, const char *label, const char *note)
{
    chart_row row = {text_displayable(label, LABEL_LIMIT), text_displayable(note, LABEL_LIMIT)};
    g_array_append_val(plot->rows, row);
    return plot->rows->len - 1;
}

static bool thin_curve(GArray *points)
{
    size_t count = points->len;
    if (count <= CURVE_POINT_LIMIT)
        return false;
    for (size_t i = 0; i < CURVE_POINT_LIMIT; i++)
        g_array_index(points, chart_point, i) =
            g_array_index(points, chart_point, i * (count - 1) / (CURVE_POINT_LIMIT - 1));
    g_array_set_size(points, CURVE_POINT_LIMIT);
    return true;
}

bool chart_prune(chart *plot)
{
    bool thinned = false;
    for (unsigned i = plot->series->len; i-- > 0;) {
        const chart_series *series = plot->series->pdata[i];
        if (series->points->len == 0)
            g_ptr_array_remove_index(plot->series, i);
        else if (plot->kind == CHART_LINES)
            thinned |= thin_curve(series->points);
    }
    if (thinned)
        chart_add_detail(plot, "curves thinned to %d points", CURVE_POINT_LIMIT);
    return plot->series->len > 0;
}
