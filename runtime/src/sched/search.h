/* What a worker does when it has no work: look, spin, sleep. park/README.md has the protocol. */
#ifndef HEIST_SCHED_SEARCH_H
#define HEIST_SCHED_SEARCH_H

#include "sched/sched.h"

/* False when the pool has finished. */
bool heist_search(heist_worker *self, heist_work *work);

/* A bounded spell of spinning. */
typedef struct heist_spin {
    heist_time start, limit;
    bool patient; /* it has gone on for a while */
    bool over;    /* the next look is the last */
} heist_spin;

/* `searchers` counts the caller. More than the processors can carry do not spin at all. */
heist_spin heist_spin_begin(const heist_worker *self, heist_time now, unsigned searchers);

/* Pauses before the next look; false if there is to be none. */
bool heist_spin_again(heist_spin *spin);

#endif
