/* The values that one workload is swept over: each checked, and in its one spelling. */
#ifndef HARNESS_SWEEP_AXES_H
#define HARNESS_SWEEP_AXES_H

#include "sweep/plan/contender.h"

typedef struct param_axis {
    char *name;
    GPtrArray *values; /* char * */
} param_axis;

/* None is empty, but for `params`. A threshold or size that does not apply is the one value 0. */
typedef struct axes {
    GArray *threads, *thresholds, *sizes; /* int64_t */
    GArray *params;                       /* param_axis */
    bool threads_given;
} axes;

typedef struct axes_source {
    const experiment *asked;
    const subject *work;
    const GPtrArray *contenders;
    unsigned cores;
    bool wide;   /* by default 1, 2, 4 ... `cores` threads, not just `cores` */
    bool ladder; /* by default thresholds from 1 up to the size, not just the workload's own */
    size_t *values_read; /* from all lists of the sweep so far */
} axes_source;

axes *axes_read(const axes_source *from, GError **error);
void axes_free(axes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(axes, axes_free)

/* Whether the workload, or a command, has the parameter that a `set` names. axes_read passes over
 * one that it lacks, which may be meant for another workload. */
bool axes_param_applies(const axes_source *from, const setting *given, GError **error);

/* How many combinations the parameters have, and the one at `index`. */
double axes_param_count(const axes *self);
pairs *axes_params_at(const axes *self, size_t index);

#endif
