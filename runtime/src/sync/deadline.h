/* A try form is a wait whose deadline has always passed. */
#ifndef HEIST_SYNC_DEADLINE_H
#define HEIST_SYNC_DEADLINE_H

#include "os/clock.h"

#define HEIST_AT_ONCE INT64_C(0)

/* The outcome of a try form, which says `obstacle` where a wait would time out. */
static inline heist_status heist_tried(heist_status status, heist_status obstacle)
{
    return status == HEIST_TIMED_OUT ? obstacle : status;
}

#endif
