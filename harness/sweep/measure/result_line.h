/* A program's own result: `heist: seconds=S [cpu_seconds=S] [METRIC=NUMBER...] answer=TEXT`.
 * Each part is optional. The answer is last, and runs to the end of the line. */
#ifndef HARNESS_SWEEP_RESULT_LINE_H
#define HARNESS_SWEEP_RESULT_LINE_H

#include "sweep/measure/measurement.h"

/* Replaces what the line gives in `result`. A malformed line makes the run `failed`. */
void result_line_read(const char *line, measurement *result);

#endif
