/* `serial`: one worker, on which each fork is a call. Only a tracer makes it record forks, and
 * then each runs as soon as it is recorded, so its deque stays empty. */
#include "sched/blocking.h"
#include "sched/deques.h"
#include "worker/activity.h"

static bool decline(heist_worker *self, heist_record *record)
{
    (void)self, (void)record;
    return false;
}

const heist_sched heist_serial_sched = {
    .name = "serial",
    .push = decline,
    .pop = heist_deques_pop,
    .steal = heist_deques_steal,
    .await = heist_blocking_await,
    .work = heist_blocking_work,
    .look = heist_deques_look,
    .rest = heist_blocking_rest,
    .start = heist_activity_start,
};
