/* A try form is a wait whose deadline has always passed. */
#ifndef HEIST_SYNC_DEADLINE_H
#define HEIST_SYNC_DEADLINE_H

#include <heist/base.h>

#define HEIST_AT_ONCE INT64_C(0)

static inline bool heist_has_passed(heist_time moment)
{
    return moment != HEIST_NEVER && (moment <= HEIST_AT_ONCE || moment <= heist_now());
}

/* The outcome of a try form, which says `obstacle` where a wait would time out. */
static inline heist_status heist_tried(heist_status status, heist_status obstacle)
{
    return status == HEIST_TIMED_OUT ? obstacle : status;
}

#endif
