/* Making CSV text: RFC 4180, UTF-8, numbers unquoted, and safe to open in a spreadsheet.
 * To print rows, append them to a GString and hand it to file_write. */
#ifndef HARNESS_RESULTS_CSV_WRITE_H
#define HARNESS_RESULTS_CSV_WRITE_H

#include "results/row.h"

/* The header of runs.csv, and one of its rows, each with its line end. */
void csv_put_runs_header(GString *out);
void csv_put_row(GString *out, const result_row *row);

/* One field and the comma after it. Text that starts like a formula gets a leading apostrophe,
 * which readers take off again. NULL and NaN give an empty field. */
void csv_put_text(GString *out, const char *text);
void csv_put_number(GString *out, double value);
void csv_put_setting(GString *out, int64_t value); /* 0 does not apply, and is empty too */

/* The fields under CSV_CELL_HEADER. */
#define CSV_CELL_HEADER "workload,scheduler,threads,threshold,size,params,"
void csv_put_cell(GString *out, const cell_key *key);

/* Whether a stored cell would be found again: its text is UTF-8, on one line, within the limit. */
bool csv_cell_reads_back(const cell_key *key);

/* Turns the last field's comma into a line end. */
void csv_end_line(GString *out);

/* What csv_put_text was given for `field`: a pointer into it. */
const char *csv_unguard(const char *field);

#endif
