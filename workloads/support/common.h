/* What several built-in workloads have alike. */
#ifndef HEIST_SUPPORT_COMMON_H
#define HEIST_SUPPORT_COMMON_H

#include "workloads/workload.h"

#include <stdlib.h>

/* A row of a heist_param table. */
#define LEAF_PARAM                                                                   \
    {                                                                                \
        "leaf", HEIST_PARAM_CHOICE, "vector", "vector code, or a simple loop", 0, 0, \
            "vector scalar"                                                          \
    }

static inline bool has_vector_leaf(heist_trial *trial)
{
    return heist_param_is(trial, "leaf", "vector");
}

/* The `teardown` of a workload whose state is one allocation. */
static inline void free_state(heist_trial *trial)
{
    free(trial->state);
}

#endif
