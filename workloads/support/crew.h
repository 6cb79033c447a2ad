/* Numbered jobs or activities that a workload runs and waits for. Whatever keeps one of them from
 * running fails the trial, and the others are let go rather than left waiting for it. */
#ifndef HEIST_SUPPORT_CREW_H
#define HEIST_SUPPORT_CREW_H

#include "workloads/workload.h"

typedef enum crew_kind {
    CREW_SUBMITTED,
    CREW_STARTED,
    /* Started, and held until all are there. Where activities are threads, they share
     * `trial->threads` processors, as fibers share the workers: else that setting would be idle. */
    CREW_TOGETHER,
} crew_kind;

typedef struct crew_plan {
    crew_kind kind;
    size_t count;
    bool compact;
    int64_t (*work)(heist_trial *trial, size_t index);
    /* Ends the members' waits for each other, when one is missing. May be NULL. */
    void (*abandon)(heist_trial *trial);
} crew_plan;

/* Returns, once all have ended, the sum of what `work` gave. */
int64_t crew_run(heist_trial *trial, crew_plan plan);

#endif
