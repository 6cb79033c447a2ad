/* The charts of a summary. Each function returns NULL, or a chart without points, if the results
 * do not call for it. Jobs must have a time. */
#ifndef HARNESS_REPORT_CHARTS_KINDS_H
#define HARNESS_REPORT_CHARTS_KINDS_H

#include "report/charts/family.h"
#include "report/charts/measure.h"

/* scaling.c */
chart *speedup_chart(const workload_jobs *workload, const job_summary *job);
chart *efficiency_chart(const workload_jobs *workload, const job_summary *job);

/* threshold.c */
chart *threshold_chart(const workload_jobs *workload, const job_summary *job);
chart *heatmap_chart(const workload_jobs *workload, const job_summary *job,
                     const scheduler_cells *scheduler);

/* cells.c */
chart *schedulers_chart(const workload_jobs *workload, const job_summary *job, const char *measure);
chart *distribution_chart(const workload_jobs *workload, const job_summary *job);
chart *breakdown_chart(const workload_jobs *workload, const job_summary *job);

/* across.c */
chart *family_chart(const workload_jobs *workload, const job_family *family, const char *measure);

#endif
