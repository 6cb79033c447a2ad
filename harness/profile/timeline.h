/* What each worker did during one run, in a bounded number of slices. */
#ifndef HARNESS_PROFILE_TIMELINE_H
#define HARNESS_PROFILE_TIMELINE_H

#include <glib.h>
#include <heist/trace.h>

/* Over all workers. */
#define TIMELINE_SLICES 65536

/* In the order of their events. */
typedef enum worker_state {
    STATE_BUSY,
    STATE_SEARCHING,
    STATE_ASLEEP,
    STATE_BLOCKED,
    WORKER_STATES,
} worker_state;

/* The time from one event to the next, or several such that were short. */
typedef struct time_slice {
    heist_time start; /* from the run's */
    heist_time spent[WORKER_STATES];
    uint64_t parts;         /* 1 unless merged */
    uint64_t tasks, steals; /* that begin in it */
    uint32_t worker;
    uint32_t victim; /* of the last steal */
} time_slice;

/* One worker's slices, which only that worker adds to. */
typedef struct lane {
    GArray *slices;
    unsigned limit;
    heist_time grain; /* neighbours that are both shorter are merged */
    worker_state state;
    time_slice open;
} lane;

heist_time slice_length(const time_slice *slice);

/* `limit` is at least 8. */
lane lane_new(unsigned worker, unsigned limit);

/* `now` counts from the run's start. Before that it is negative, and only the state is noted. */
void lane_event(lane *self, heist_time now, heist_event event, uintptr_t id);

/* Appends its slices up to `end` to `all`, and frees them. */
void lane_finish(lane *self, heist_time end, GArray *all);

/* Merges each worker's neighbouring slices that are shorter than `grain`. */
void slices_coarsen(GArray *slices, heist_time grain);

#endif
