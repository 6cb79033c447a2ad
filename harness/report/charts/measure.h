/* What the charts of a summary have in common. A measure is a metric's name, or NULL for time. */
#ifndef HARNESS_REPORT_CHARTS_MEASURE_H
#define HARNESS_REPORT_CHARTS_MEASURE_H

#include "base/number.h"
#include "report/draw/chart.h"
#include "report/select.h"

/* What one chart holds at most. It says so when there is more. */
enum {
    CHART_ROW_LIMIT = 64,
    CHART_SCHEDULER_LIMIT = 20
};

/* The median and its interval; NAN if the cell has none. */
interval measure_of(const cell_summary *cell, const char *measure);

number_text measure_text(const char *measure, double value);

/* "time", or "latency p99" for latency_p99_seconds. The caller frees. */
char *measure_words(const char *measure);

void measure_label_axis(chart *plot, const char *measure);

chart_point point_of(double at, double row, interval figure);

/* A chart headed by the workload, with a job's size and parameters below that. `swept` is "size",
 * a parameter, or NULL: it is left out, as the chart shows all its values. */
chart *job_chart_new(chart_kind kind, const workload_jobs *workload, const job_summary *job,
                     const char *swept, const char *slug, const char *topic);

/* "stealing, 2 threads, threshold 10", without what all of the job's cells share, which
 * add_shared_settings puts under the heading. The caller frees. */
char *short_setting_label(const job_summary *job, const cell_summary *cell);
void add_shared_settings(chart *plot, const job_summary *job);

/* Says "N of M things" under the heading if some were left out. */
void add_shortfall(chart *plot, size_t shown, size_t all, const char *things);

#endif
