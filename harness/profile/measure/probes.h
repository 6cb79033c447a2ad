/* Tasks that do nothing, to measure what surrounds them. */
#ifndef HARNESS_PROFILE_PROBES_H
#define HARNESS_PROFILE_PROBES_H

#include <heist/pool.h>

/* The seconds that each fork takes in a binary tree of `forks` of them, all below one fork. */
double probe_tree(heist_pool *pool, int64_t forks);

#endif
