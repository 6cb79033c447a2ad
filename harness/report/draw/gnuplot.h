/* Drawing charts with gnuplot. */
#ifndef HARNESS_REPORT_DRAW_GNUPLOT_H
#define HARNESS_REPORT_DRAW_GNUPLOT_H

#include "base/error.h"
#include "report/draw/chart.h"

#define CHARTS_FOLDER "charts"

/* Stores each chart's script and data in `out`/charts/, draws them all as SVG, PNG and PDF in one
 * gnuplot process, and sets `svg` in those that came out whole. They replace the earlier charts of
 * the page `owner`, a file name. Each chart must have a point (chart_prune). */
bool charts_draw(GPtrArray *charts, const char *out, const char *owner, GError **error);

/* Whether charts_draw failed only because gnuplot is not installed. */
bool gnuplot_is_missing(const GError *error);

#endif
