/* `stealing-eager`: a deque per worker, with every fork recorded. */
#include "sched/blocking.h"
#include "sched/deques.h"
#include "worker/activity.h"

const heist_sched heist_eager_sched = {
    .name = "stealing-eager",
    .records_forks = true,
    .pop = heist_deques_pop,
    .steal = heist_deques_steal,
    .await = heist_blocking_await,
    .work = heist_blocking_work,
    .look = heist_deques_look,
    .rest = heist_blocking_rest,
    .start = heist_activity_start,
};
