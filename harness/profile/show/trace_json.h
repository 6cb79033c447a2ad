/* A timeline in Chrome's Trace Event Format, which Perfetto opens. Each worker is a thread, whose
 * slices follow each other and never overlap. */
#ifndef HARNESS_PROFILE_TRACE_JSON_H
#define HARNESS_PROFILE_TRACE_JSON_H

#include "profile/measure/timeline_run.h"

/* Viewers tell the format by this start. */
#define TRACE_START "{\"traceEvents\":[\n{\"name\":\"process_name\",\"cat\":\"heist\""

void trace_put_json(GString *out, const timeline *run, const char *title);

#endif
