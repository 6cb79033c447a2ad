/* What a chart shows, apart from how it is drawn. Build some, then call charts_draw. */
#ifndef HARNESS_REPORT_DRAW_CHART_H
#define HARNESS_REPORT_DRAW_CHART_H

#include <glib.h>
#include <stdbool.h>

/* Each kind is a script in plots/. The comments name the members of a point that it uses. */
typedef enum chart_kind {
    CHART_LINES,        /* at, value, low, high; needs tics */
    CHART_BARS,         /* row, value, low, high */
    CHART_DISTRIBUTION, /* row, value, low, high for medians; then marks at row, value */
    CHART_SPANS,        /* row, low, high; then marks at row, value. Also draws timelines. */
    CHART_RATIOS,       /* row, value, low, high */
    CHART_HEATMAP,      /* at, row, value; needs tics at 0, 1...; a second series frames cells */
} chart_kind;

/* Points hold seconds and bytes; the axis shows them in a unit that suits. */
typedef enum chart_unit {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_BYTES,
    UNIT_COUNT,
    UNIT_SHARE, /* 1 is shown as 100% */
} chart_unit;

typedef enum chart_scale {
    SCALE_FITTING, /* logarithmic if the values span a wide range */
    SCALE_LINEAR,
    SCALE_LIKE_AT, /* logarithmic if `at` is, so that a proportion is a straight line */
} chart_scale;

/* A series' colour and marker, in the order of plots/style.gp. */
typedef enum chart_look {
    LOOK_SCHEDULER, /* those of its scheduler */
    LOOK_GUIDE,
    LOOK_WORK,
    LOOK_SCHEDULING,
    LOOK_IDLE,
    LOOK_BLOCKED,
    LOOK_FASTER,
    LOOK_SLOWER,
    LOOK_UNCHANGED,
} chart_look;

typedef enum chart_stroke {
    STROKE_SOLID,
    STROKE_DASHED, /* a line that was not measured point by point: an ideal or a prediction */
    STROKE_MARKS,  /* markers alone. Such series come after all others. */
} chart_stroke;

typedef struct chart_point {
    double at;  /* the swept setting */
    double row; /* from chart_add_row */
    double value;
    double low, high; /* both 0 or NAN: no interval */
} chart_point;

typedef struct chart_series {
    char *name; /* in the key; "" leaves it out */
    char *scheduler;
    chart_look look;
    chart_stroke stroke;
    GArray *points; /* chart_point */
} chart_series;

typedef struct chart_tic {
    double at;
    char *label;
} chart_tic;

typedef struct chart_row {
    char *label; /* on its left */
    char *note;  /* on its right */
} chart_row;

/* Any text may be a user's. The chart owns it all. */
typedef struct chart {
    chart_kind kind;
    char *name; /* of its files, without extension; charts_draw makes it unique */
    char *heading;
    GString *detail; /* a line under the heading */
    char *value_label;
    char *at_label;
    char *row_label; /* of a heat map's upright axis */
    chart_unit unit;
    chart_scale scale;
    GPtrArray *series; /* chart_series * */
    GArray *tics;      /* chart_tic, ascending */
    GArray *rows;      /* chart_row, from the top */
    char *svg;         /* from charts_draw; NULL if it was not drawn */
} chart;

/* The heading is "SUBJECT: TOPIC". The files are named after `subject` and `slug`. */
chart *chart_new(chart_kind kind, const char *subject, const char *slug, const char *topic);
void chart_free(chart *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chart, chart_free)

/* An array that owns its charts. */
GPtrArray *chart_list_new(void);

void chart_set_values(chart *plot, const char *label, chart_unit unit, chart_scale scale);
void chart_set_settings(chart *plot, const char *at_label, const char *row_label);

/* Appends a phrase to the line under the heading. */
void chart_add_detail(chart *plot, const char *format, ...) G_GNUC_PRINTF(2, 3);

chart_series *chart_add_series(chart *plot, const char *name, chart_look look, chart_stroke stroke);
chart_series *chart_add_scheduler(chart *plot, const char *name, const char *scheduler,
                                  chart_stroke stroke);

/* Leaves out a point whose value is not finite. Series that stay empty are not drawn. */
void chart_add_point(chart_series *series, chart_point point);

/* Labels a position of `at`, once. Labels that would collide are left out when drawn. */
void chart_add_tic(chart *plot, double at, const char *label);

/* Returns the new row's position. */
double chart_add_row(chart *plot, const char *label, const char *note);

/* Call last: removes series without points, thins long curves, and says whether any is left. */
bool chart_prune(chart *plot);

#endif
