#include "report/draw/layout.h"

#include <math.h>
#include <string.h>

/* Past these ratios of largest to smallest, a linear axis hides the small values. Bars hold out
 * longer, since they lose their length on a logarithmic one. */
#define WIDE_RANGE 12.0
#define WIDE_RANGE_OF_BARS 40.0

typedef struct unit_step {
    chart_unit unit;
    double size;
    const char *name;
} unit_step;

static const unit_step steps[] = {
    {UNIT_NONE, 1, ""},
    {UNIT_SHARE, 0.01, "%"},
    {UNIT_SECONDS, 1e-9, "ns"},
    {UNIT_SECONDS, 1e-6, "us"},
    {UNIT_SECONDS, 1e-3, "ms"},
    {UNIT_SECONDS, 1, "s"},
    {UNIT_BYTES, 1, "B"},
    {UNIT_BYTES, 1e3, "kB"},
    {UNIT_BYTES, 1e6, "MB"},
    {UNIT_BYTES, 1e9, "GB"},
    {UNIT_COUNT, 1, ""},
    {UNIT_COUNT, 1e3, "thousands"},
    {UNIT_COUNT, 1e6, "millions"},
    {UNIT_COUNT, 1e9, "billions"},
};

static const unit_step *unit_for(chart_unit unit, double typical)
{
    const unit_step *chosen = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i].unit == unit && (!chosen || typical >= steps[i].size))
            chosen = &steps[i];
    return chosen ? chosen : &steps[0];
}

bool layout_has_rows(chart_kind kind)
{
    return kind != CHART_LINES && kind != CHART_HEATMAP;
}

/* In DejaVu Sans at 12 pixels, the widest of the usual sans-serif fonts. */
static double text_width(const char *text)
{
    double width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (g_unichar_iswide(letter) || letter == 'm' || letter == 'W' || letter == 'M')
            width += 12;
        else if (letter < 128 && strchr(" ,.;:'()-ijlftr", (int)letter))
            width += 4.3;
        else
            width += g_unichar_isupper(letter) || g_unichar_ispunct(letter) ? 9 : 7.6;
    }
    return width;
}

static axis_range at_range(const chart *plot)
{
    if (plot->tics->len == 0)
        return (axis_range){0, 1, 0};
    const chart_tic *tics = &g_array_index(plot->tics, chart_tic, 0);
    double min = tics[0].at;
    double max = tics[plot->tics->len - 1].at;
    /* Even steps are linear, however many: 1, 2, 3 ... 64. */
    bool uneven =
        plot->tics->len > 2 && max - tics[plot->tics->len - 2].at > 2 * (tics[1].at - min);
    if (plot->kind == CHART_LINES && min > 0 && uneven && max / min > 8) {
        double pad = pow(max / min, 0.04);
        return (axis_range){min / pad, max * pad, 10};
    }
    double pad = max > min ? fmax((max - min) * 0.05, fabs(max) * 1e-7) : fmax(1, fabs(max) * 0.05);
    return (axis_range){min - pad, max + pad, 0};
}

static axis_range extent(const chart *plot)
{
    axis_range all = {INFINITY, -INFINITY, 0};
    for (unsigned i = 0; i < plot->series->len; i++) {
        const GArray *points = ((const chart_series *)plot->series->pdata[i])->points;
        for (unsigned j = 0; j < points->len; j++) {
            const chart_point *point = &g_array_index(points, chart_point, j);
            all.min = fmin(all.min, fmin(point->low, point->value));
            all.max = fmax(all.max, fmax(point->high, point->value));
        }
    }
    return all;
}

static unsigned log_base(const chart *plot, axis_range all, const axis_range *at)
{
    if (all.min <= 0 || plot->scale == SCALE_LINEAR)
        return 0;
    if (plot->scale == SCALE_LIKE_AT && at->log_base)
        return all.max / all.min > 4096 ? 10 : 2;
    double wide = plot->kind == CHART_BARS ? WIDE_RANGE_OF_BARS : WIDE_RANGE;
    return plot->scale == SCALE_FITTING && all.max / all.min > wide ? 10 : 0;
}

static axis_range padded(const chart *plot, axis_range all)
{
    if (plot->kind == CHART_HEATMAP) /* a colour scale must not blow noise up */
        return (axis_range){all.min, fmax(all.max, all.min * 1.25), all.log_base};
    if (plot->kind == CHART_RATIOS)
        all = (axis_range){fmin(all.min, 0.95), fmax(all.max, 1.05), all.log_base};
    if (all.log_base) {
        double pad = fmax(1.1, pow(all.max / all.min, 0.05));
        return (axis_range){all.min / pad, all.max * pad, all.log_base};
    }
    bool from_zero = plot->kind != CHART_DISTRIBUTION && plot->kind != CHART_RATIOS;
    if (from_zero)
        all = (axis_range){fmin(all.min, 0), fmax(all.max, 0), 0};
    if (all.min == 0 && all.max == 0)
        return (axis_range){0, 1, 0};
    double pad = plot->kind == CHART_SPANS ? 0 : fmax((all.max - all.min) * 0.05, all.max * 0.005);
    return (axis_range){all.min < 0 ? all.min - pad : fmax(0, all.min - pad), all.max + pad, 0};
}

static void fit_values(const chart *plot, chart_layout *layout)
{
    axis_range all = extent(plot);
    all.log_base = log_base(plot, all, &layout->at);
    const unit_step *step = unit_for(plot->unit, all.log_base ? sqrt(all.min) * sqrt(all.max) * 3
                                                              : fmax(all.max, -all.min) / 2);
    all = padded(plot, all);
    layout->value = (axis_range){all.min / step->size, all.max / step->size, all.log_base};
    layout->unit = step->name;
    layout->unit_size = step->size;
}

static double widest_name(const chart *plot)
{
    double widest = 0;
    for (unsigned i = 0; i < plot->series->len; i++)
        widest = fmax(widest, text_width(((const chart_series *)plot->series->pdata[i])->name));
    return widest;
}

static void fit_rows(const chart *plot, chart_layout *layout)
{
    double label = 0;
    double note = 0;
    for (unsigned i = 0; i < plot->rows->len; i++) {
        label = fmax(label, text_width(g_array_index(plot->rows, chart_row, i).label));
        note = fmax(note, text_width(g_array_index(plot->rows, chart_row, i).note));
    }
    if (plot->kind == CHART_HEATMAP) {
        layout->left_margin = label + 52;
        layout->right_margin = 116;
        layout->width = layout->left_margin + layout->right_margin + 48.0 * plot->tics->len;
        layout->height = layout->top_margin + 54 + fmax(200, 28.0 * plot->rows->len);
        return;
    }
    if (plot->kind == CHART_SPANS || plot->kind == CHART_RATIOS)
        layout->top_margin += 22; /* for the key */
    layout->left_margin = label + 26;
    layout->right_margin = note + 28;
    layout->width = layout->left_margin + layout->right_margin + 300;
    layout->height =
        layout->top_margin + 64 + (plot->rows->len > 16 ? 19.0 : 26.0) * plot->rows->len;
}

static void fit_key(const chart *plot, chart_layout *layout)
{
    layout->left_margin = 78;
    layout->right_margin = widest_name(plot) + 72;
    layout->width = layout->left_margin + layout->right_margin + 400;
    layout->height = fmax(420, layout->top_margin + 80 + 24.0 * plot->series->len);
}

chart_layout layout_of(const chart *plot)
{
    chart_layout layout = {.at = at_range(plot), .top_margin = 62};
    fit_values(plot, &layout);
    if (plot->kind == CHART_LINES)
        fit_key(plot, &layout);
    else
        fit_rows(plot, &layout);
    double titles = fmax(text_width(plot->heading) * 1.34, text_width(plot->detail->str) * 0.94);
    /* Even, so that the PNG is exactly half as large again. */
    layout.width = 2 * ceil(fmax(720, fmax(layout.width, titles + 28)) / 2);
    layout.height = 2 * ceil(layout.height / 2);
    return layout;
}

static double pixel_of(const chart_layout *layout, double at)
{
    const axis_range *range = &layout->at;
    double share = range->log_base ? log(at / range->min) / log(range->max / range->min)
                                   : (at - range->min) / (range->max - range->min);
    return share * (layout->width - layout->left_margin - layout->right_margin);
}

GPtrArray *layout_tics(const chart *plot, const chart_layout *layout)
{
    GPtrArray *shown = g_ptr_array_new();
    double free_below = INFINITY;
    for (unsigned i = plot->tics->len; i-- > 0;) {
        chart_tic *tic = &g_array_index(plot->tics, chart_tic, i);
        double half = text_width(tic->label) / 2 + 5;
        if (pixel_of(layout, tic->at) + half > free_below)
            continue;
        free_below = pixel_of(layout, tic->at) - half;
        g_ptr_array_insert(shown, 0, tic);
    }
    return shown;
}
