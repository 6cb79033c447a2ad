// From stored results to what people read: summary.csv, charts/ and report.html.
#ifndef HEIST_REPORT_REPORT_H
#define HEIST_REPORT_REPORT_H

#include <glib.h>
#include <stdbool.h>

// Reads `inputs`, a NULL-terminated list of stored folders and CSV files, and writes
// summary.csv, charts/ and report.html into `out`, which is created if need be and may be one of
// the inputs. Files that an earlier report did not write are never replaced.
//
// Without gnuplot the summary and the page are still written, a note on stderr says what to
// install, and the call succeeds. Any other fault returns false and sets `error`.
bool report_write(const char *const *inputs, const char *out, GError **error);

#endif
