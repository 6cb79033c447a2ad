/* Activities that have a thread of their own: heist_start under every scheduler but `fibers`. */
#ifndef HEIST_WORKER_ACTIVITY_H
#define HEIST_WORKER_ACTIVITY_H

#include "worker/job.h"

heist_status heist_activity_start(heist_future *job, const heist_start_options *options);

/* Makes each look at the pool's cancelling flag. */
void heist_activities_poke(heist_pool *pool);

/* Once the pool has finished. */
void heist_activities_join(heist_pool *pool);

#endif
