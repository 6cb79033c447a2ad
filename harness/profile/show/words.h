/* A profile in words and figures, for the terminal, for CSV files and for the page. */
#ifndef HARNESS_PROFILE_WORDS_H
#define HARNESS_PROFILE_WORDS_H

#include "profile/profile.h"

#define PREDICTION_LIMITS                                                                         \
    "A prediction replays the recorded graph, with a core for each worker. It leaves out memory " \
    "bandwidth, caches, NUMA, shared cores, clock speed and the workload's own locks."

/* Each array owns its strings. This one alternates between a figure's name and its value. */
GPtrArray *profile_figures(const profile *self);

/* Sentences on what was merged, left out or unlike the prediction. */
GPtrArray *profile_notes(const profile *self, const result_set *measured);

/* The workload with its settings; the caller frees. */
char *profile_title(const profile *self);

void profile_put_text(GString *out, const profile *self, const result_set *measured);

#define PROFILE_CSV_HEADER                                                                  \
    "workload,threshold,size,params,work_seconds,span_seconds,parallelism,tasks,"           \
    "merged_tasks,task_median_seconds,task_max_seconds,serial_seconds,waiting_share,cores," \
    "diagnosis"
#define SCALING_CSV_HEADER \
    "scheduler,threads,bound,predicted_speedup,measured_speedup,measured_low,measured_high"

void profile_put_csv(GString *out, const profile *self);
void profile_put_scaling_csv(GString *out, const profile *self);

#endif
