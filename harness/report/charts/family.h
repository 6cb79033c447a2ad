/* Jobs of a workload that differ only in size, or only in one parameter. */
#ifndef HARNESS_REPORT_CHARTS_FAMILY_H
#define HARNESS_REPORT_CHARTS_FAMILY_H

#include "report/select.h"

typedef struct family_member {
    const job_summary *job;
    char *value;
    double at; /* the value as a number, in seconds if it is a duration; NAN for a word */
} family_member;

typedef struct job_family {
    char *swept;     /* "size", or the parameter */
    GArray *members; /* family_member; at least two, ascending if `numeric` */
    bool numeric;
} job_family;

/* The families among `jobs`, which come from jobs_by_interest: those of parameters, then those of
 * size. The array owns them. */
GPtrArray *families_find(const GPtrArray *jobs);

#endif
