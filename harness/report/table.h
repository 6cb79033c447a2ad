/* A summary for the terminal. */
#ifndef HARNESS_REPORT_TABLE_H
#define HARNESS_REPORT_TABLE_H

#include "stats/summary.h"

/* Appends a table for each job, then its failures with their messages, and last the doubts. */
void table_put_summary(GString *out, const summary *all);

#endif
