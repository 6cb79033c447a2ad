/* What run.json says of a sweep: the build, the machine, the code measured and how to repeat it. */
#ifndef HARNESS_SWEEP_PROVENANCE_H
#define HARNESS_SWEEP_PROVENANCE_H

#include "results/manifest.h"
#include "sweep/plan/plan.h"

/* Enough for results that are not stored: the version and the machine. */
manifest *provenance_brief(const launcher *processes);

/* `argv` follows "heist", and ends at NULL. */
manifest *provenance_full(const launcher *processes, const plan *cells,
                          const GPtrArray *experiments, const char *const *argv);

/* Words as a shell needs them, quoted only where they must be; the caller frees. */
char *shell_words(const char *const *words);

#endif
