/* Turns the events of a run under `serial` into a graph.
 *
 * No event tells when a job was submitted. So jobs that run one after the other, inside one task
 * or outside of all, count as forked side by side and joined together. */
#ifndef HARNESS_PROFILE_RECORDING_H
#define HARNESS_PROFILE_RECORDING_H

#include "profile/graph/graph.h"
#include "profile/graph/survey.h"

typedef struct recording_plan {
    event_clock *clock;
    const GArray *kept; /* from survey_finish; it must outlive the recording */
    unsigned breaks;    /* see builder_new */
    bool driven;        /* the root is a thread outside the pool, and not the first job */
    /* The tracer's seconds in each timed stretch, and in each fork inside a merged task. */
    double stretch_tare, fork_tare;
} recording_plan;

typedef struct recording recording;

recording *recording_new(const recording_plan *plan);
void recording_event(recording *self, heist_event event, uintptr_t id);

/* Frees it, and returns the graph. `*jobs` is how many of its tasks were jobs. */
GArray *recording_finish(recording *self, uint64_t *jobs);

#endif
