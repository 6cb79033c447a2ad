/* One traced run of a cell, after a warm-up, in a fresh process. */
#ifndef HARNESS_PROFILE_TIMELINE_RUN_H
#define HARNESS_PROFILE_TIMELINE_RUN_H

#include "profile/timeline.h"
#include "sweep/plan/cell.h"

typedef struct timeline {
    GArray *slices; /* time_slice, by worker and then by time */
    unsigned workers;
    heist_time length;
    /* The share of the time in tasks for which they held their worker and did not compute: in the
     * runtime's waits, or in the kernel, as for a lock, a sleep or a read. */
    double waiting;
} timeline;

bool timeline_measure(launcher *processes, const plan_cell *cell, timeline *result, GError **error);

#endif
