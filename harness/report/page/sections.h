/* The parts of report.html and comparison.html that are words and tables. */
#ifndef HARNESS_REPORT_PAGE_SECTIONS_H
#define HARNESS_REPORT_PAGE_SECTIONS_H

#include "report/page/page.h"
#include "report/select.h"
#include "stats/comparison.h"

/* findings.c: the fastest values of a workload's parameters, and the best setting and the scaling
 * of its jobs; at most `limit` in all. */
void put_findings(page *html, const workload_jobs *workload, size_t limit);

/* troubles.c */
void put_failures(page *html, const summary *all);
void put_doubts(page *html, const GPtrArray *doubts);

/* cell_table.c: at most `limit` rows. */
void put_cell_table(page *html, const workload_jobs *workload, size_t limit);

/* origin.c: the machine, the build and the commands. */
void put_origin(page *html, const result_set *set);

/* old_and_new.c: `plot` may be NULL. */
void put_comparison(page *html, const comparison *changes, const chart *plot);

#endif
