/* The user's options for sbatch. */
#ifndef HARNESS_SLURM_OPTIONS_H
#define HARNESS_SLURM_OPTIONS_H

#include "base/error.h"

/* Splits each of `given`, which may be NULL, into words as a shell would, but expands nothing.
 * Options with which heist could not follow its jobs or keep their nodes free are bad input. */
GStrv sbatch_options_read(const char *const *given, GError **error);

/* Whether they say which nodes to use, which then outranks where a workload ran before. */
bool sbatch_options_name_nodes(const char *const *options);

#endif
