/* The baseline of each cell, and the speedup against it. */
#ifndef HARNESS_STATS_SPEEDUP_H
#define HARNESS_STATS_SPEEDUP_H

#include "stats/summary.h"

/* Sets `baseline`, `speedup` and `efficiency` in the cells of a job, from their `seconds`. */
void find_speedups(job_summary *job);

#endif
