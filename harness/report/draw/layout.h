/* A chart's scales and size. They are fixed here, not by gnuplot, so that all formats agree. */
#ifndef HARNESS_REPORT_DRAW_LAYOUT_H
#define HARNESS_REPORT_DRAW_LAYOUT_H

#include "report/draw/chart.h"

typedef struct axis_range {
    double min, max;
    unsigned log_base; /* 0 if linear */
} axis_range;

typedef struct chart_layout {
    axis_range at;
    axis_range value;                                            /* in `unit` */
    const char *unit;                                            /* "ms", or "" */
    double unit_size;                                            /* 0.001 */
    double width, height, left_margin, right_margin, top_margin; /* pixels */
} chart_layout;

/* Whether a kind has labelled rows, with values that run to the right. */
bool layout_has_rows(chart_kind kind);

/* For a chart with at least one point. */
chart_layout layout_of(const chart *plot);

/* The tics whose labels have room, as `const chart_tic *`. */
GPtrArray *layout_tics(const chart *plot, const chart_layout *layout);

#endif
