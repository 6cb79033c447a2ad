/* What a search found, as text. */
#ifndef HARNESS_TUNE_ADVICE_H
#define HARNESS_TUNE_ADVICE_H

#include "tune/job.h"

/* For people: the choice, its gain, its equals, and what the search took. */
void advice_put_text(GString *out, const tune_job *job, const search_result *found);

/* A line for each of the first few settings that failed, with the cause that `rows` holds. */
void advice_put_troubles(GString *out, const tune_job *job, const search_result *found,
                         const result_set *rows);

/* The row is for a search that made a choice. */
void advice_put_csv_header(GString *out);
void advice_put_csv_row(GString *out, const tune_job *job, const search_result *found);

#endif
