/* A first pass over a run's events, which finds the tasks that a graph is to keep. All later
 * recordings keep the same ones, so that they can be compared node by node. */
#ifndef HARNESS_PROFILE_SURVEY_H
#define HARNESS_PROFILE_SURVEY_H

#include <glib.h>
#include <heist/trace.h>

typedef heist_time event_clock(void);

typedef struct survey survey;

survey *survey_new(event_clock *clock, unsigned limit);
void survey_event(survey *self, heist_event event);

/* Frees it. The `limit` longest tasks, as ascending uint64_t that count BEGIN events from 0. */
GArray *survey_finish(survey *self);

#endif
