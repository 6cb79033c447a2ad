/* summary.csv: one row for each cell. */
#ifndef HARNESS_REPORT_SUMMARY_CSV_H
#define HARNESS_REPORT_SUMMARY_CSV_H

#include "stats/summary.h"

#define SUMMARY_FILE "summary.csv"

/* Writes it into `folder`, which exists, atomically. */
bool summary_csv_write(const summary *all, const char *folder, GError **error);

#endif
