/* A summary for the terminal. */
#ifndef HARNESS_REPORT_TABLE_H
#define HARNESS_REPORT_TABLE_H

#include "base/grid.h"
#include "stats/summary.h"

/* Appends a table for each job, then its failures with their messages, and last the doubts. */
void table_put_summary(GString *out, const summary *all);

/* Appends a list of sentences under a heading, or nothing. */
void table_put_doubts(GString *out, text_style style, const GPtrArray *doubts);

#endif
