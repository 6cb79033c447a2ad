/* A summary for the terminal. */
#ifndef HARNESS_REPORT_TABLE_H
#define HARNESS_REPORT_TABLE_H

#include "base/grid.h"
#include "base/number.h"
#include "stats/summary.h"

/* Appends a table for each job, then its failures with their messages, and last the doubts. */
void table_put_summary(GString *out, const summary *all);

/* Adds an interval, in brackets if it falls short of its confidence; or else an empty field. */
void table_add_range(grid *table, interval range, number_text (*as_text)(double), bool shown);

/* Starts a list, whose items are lines that begin with "- ". */
void table_put_list_title(GString *out, text_style style, const char *title);

/* Appends a list of sentences under a heading, or nothing. */
void table_put_doubts(GString *out, text_style style, const GPtrArray *doubts);

#endif
