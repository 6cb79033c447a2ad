/* Whom a thief tries, and in what order: workers that share its last-level cache, then its NUMA
 * node, then the rest, each time from a random start so that thieves spread out. */
#ifndef HEIST_SCHED_VICTIMS_H
#define HEIST_SCHED_VICTIMS_H

#include "sched/sched.h"

typedef struct heist_victims {
    heist_worker *thief;
    heist_locality here;
    heist_distance distance;
    unsigned next, left;
} heist_victims;

heist_victims heist_victims_of(heist_worker *thief);

/* NULL after the last. A worker that moves meanwhile may be missed or given twice. */
heist_worker *heist_victims_next(heist_victims *victims);

/* A worker that is not pinned says where the kernel has put it. */
void heist_note_locality(heist_worker *self);

/* Tries each victim once. */
heist_record *heist_steal_from_any(heist_worker *self, const heist_scope *within, bool patient);

/* Counts a steal, and tells the one who waits for the record where its descendants will be. */
void heist_note_steal(heist_worker *self, heist_record *record);

#endif
