/* summary.csv: one row for each cell. */
#ifndef HARNESS_REPORT_SUMMARY_CSV_H
#define HARNESS_REPORT_SUMMARY_CSV_H

#include "stats/summary.h"

#define SUMMARY_FILE "summary.csv"

/* Writes it into `folder`, which exists, atomically. */
bool summary_csv_write(const summary *all, const char *folder, GError **error);

/* How many of the metrics get a column: all, unless cells and metrics are both very many. */
unsigned summary_csv_metrics(const summary *all);

#endif
