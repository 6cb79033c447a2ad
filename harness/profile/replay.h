/* Simulates a scheduler on a recorded graph, with a core for each worker. It follows the rules of
 * the runtime: who takes which fork, when `stealing` records one, and who wakes whom. */
#ifndef HARNESS_PROFILE_REPLAY_H
#define HARNESS_PROFILE_REPLAY_H

#include "profile/graph/steps.h"

#include <heist/pool.h>

/* In seconds. */
typedef struct machine_costs {
    double fork;           /* to record a fork and take it back */
    double shared_fork;    /* the same under `shared`, with one worker */
    double contended_fork; /* and with more, who take turns at the queue */
    double steal;          /* to take another worker's fork; thieves of one victim take turns */
    double wake_call;      /* for the waker */
    double wake;           /* until the sleeper runs */
} machine_costs;

/* The median seconds of repetitions that follow one another, as in a run. `scheduler` is `shared`,
 * `stealing` or `stealing-eager`. */
double replay(const GArray *steps, heist_scheduler scheduler, unsigned workers,
              const machine_costs *costs);

#endif
