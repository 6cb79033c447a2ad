/* Which charts a workload's results call for. */
#ifndef HARNESS_REPORT_CHARTS_PLAN_H
#define HARNESS_REPORT_CHARTS_PLAN_H

#include "report/draw/chart.h"
#include "report/select.h"

typedef struct chart_plan {
    GPtrArray *charts; /* owned; those that say most come first */
    bool partial;      /* some sizes, parameters or metrics have no chart */
} chart_plan;

chart_plan plan_charts(const workload_jobs *workload);

#endif
