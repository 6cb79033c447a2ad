/* A chart as the two files that gnuplot draws it from. */
#ifndef HARNESS_REPORT_DRAW_SCRIPT_H
#define HARNESS_REPORT_DRAW_SCRIPT_H

#include "report/draw/chart.h"

/* The chart's settings, then the scripts of plots/ that use them. `looks` is from looks_assign. */
GString *script_text(const chart *plot, GHashTable *looks);

/* Numbers alone, since gnuplot would interpret text. */
GString *script_data(const chart *plot);

#endif
