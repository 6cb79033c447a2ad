/* From stored results to what people read: summary.csv, charts/ and report.html.
 *
 * Files that heist did not write are never replaced. Without gnuplot everything else is still
 * written, a note on stderr says what to install, and the calls succeed. */
#ifndef HARNESS_REPORT_REPORT_H
#define HARNESS_REPORT_REPORT_H

#include "stats/comparison.h"

#define REPORT_FILE "report.html"
#define COMPARISON_FILE "comparison.html"

/* Reads `inputs`, a NULL-terminated list of stored folders and CSV files, and reports on them in
 * `out`, which is made if need be and may be one of them. */
bool report_write(const char *const *inputs, const char *out, GError **error);

/* Writes comparison.html and its chart into `out`, beside any report that is there. */
bool report_write_comparison(const comparison *changes, const char *out, GError **error);

#endif
