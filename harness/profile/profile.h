/* All that `heist profile` finds out about one workload. */
#ifndef HARNESS_PROFILE_PROFILE_H
#define HARNESS_PROFILE_PROFILE_H

#include "profile/diagnosis.h"
#include "profile/measure/graph_run.h"
#include "profile/measure/timeline_run.h"
#include "stats/interval.h"

#define PREDICTED_CORES 256

/* A speedup over `serial`. Either figure may be NAN. */
typedef struct scaling_point {
    const char *scheduler;
    unsigned threads;
    double predicted;
    interval measured;
} scaling_point;

typedef struct profile {
    const plan_cell *traced; /* the cell of the timeline */
    recorded_graph recorded;
    timeline timeline;
    evidence known;
    diagnosis verdict;
    bool spared;    /* by profile_spare_memory */
    GArray *points; /* scaling_point, by scheduler and threads; from profile_predict */
} profile;

/* Records and diagnoses for `cores`. `cells` (plan_cell *) are one job at one threshold, with
 * `serial` among them, and must outlive the profile. */
profile *profile_measure(launcher *processes, const GPtrArray *cells, unsigned cores,
                         GError **error);
void profile_free(profile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(profile, profile_free)

/* `shared` and `stealing-eager` hold every fork of a flat loop in memory. If that would be too
 * much, this removes their cells. The traced one must be of another scheduler. */
void profile_spare_memory(profile *self, GPtrArray *cells);

/* Fills in the points, with what `measured` has of the same cells. */
void profile_predict(profile *self, const GPtrArray *cells, const result_set *measured);

double profile_parallelism(const profile *self);

/* No scheduler's speedup can be higher. */
double profile_bound(const profile *self, unsigned threads);

#endif
