/* One workload's cells: the product of its contenders and axes, less those that cannot differ. */
#ifndef HARNESS_SWEEP_PRODUCT_H
#define HARNESS_SWEEP_PRODUCT_H

#include "sweep/plan/axes.h"
#include "sweep/plan/plan.h"

/* Adds the cells that `index`, a cell table of the plan's cells, does not have yet. `pattern` has
 * what they share: the workload, its name, the options and the origin. */
bool product_add(plan *into, GHashTable *index, const plan_cell *pattern,
                 const GPtrArray *contenders, const axes *values, GError **error);

#endif
