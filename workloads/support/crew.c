#include "workloads/support/crew.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#define ROLL_CALL_INTERVAL HEIST_SECOND

typedef struct crew crew;

typedef struct member {
    crew *all;
    heist_future *future;
} member;

struct crew {
    heist_trial *trial;
    crew_plan plan;
    heist_latch *gate; /* NULL unless they begin together */
    _Atomic(bool) abandoned;
    size_t launched;
    member *members;
};

/* Keeps the calling thread to the first `count` of its processors. */
static void confine_thread(unsigned count)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    for (unsigned cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && ++seen > count)
            CPU_CLR(cpu, &allowed);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

static int64_t serve(heist_ctx *heist, void *arg)
{
    (void)heist;
    const member *self = arg;
    crew *all = self->all;
    if (all->gate) {
        if (heist_pool_scheduler(all->trial->pool) != HEIST_FIBERS)
            confine_thread(all->trial->threads);
        heist_latch_count_down(all->gate, 1);
        heist_latch_wait(all->gate);
    }
    if (atomic_load_explicit(&all->abandoned, memory_order_relaxed))
        return 0;
    return all->plan.work(all->trial, (size_t)(self - all->members));
}

static void abandon(crew *all, size_t index, heist_status cause)
{
    if (atomic_exchange(&all->abandoned, true))
        return;
    heist_fail(all->trial, "could not run %s %zu of %zu: %s",
               all->plan.kind == CREW_SUBMITTED ? "job" : "activity", index + 1, all->plan.count,
               heist_status_text(cause));
    if (all->gate)
        heist_latch_count_down(all->gate, SIZE_MAX);
    if (all->plan.abandon)
        all->plan.abandon(all->trial);
}

static void launch(crew *all)
{
    heist_pool *pool = all->trial->pool;
    heist_start_options options = {.compact = all->plan.compact};
    for (; all->launched < all->plan.count; all->launched++) {
        member *next = &all->members[all->launched];
        next->all = all;
        heist_status status = all->plan.kind == CREW_SUBMITTED
                                  ? heist_submit(pool, serve, next, &next->future)
                                  : heist_start(pool, serve, next, &options, &next->future);
        if (status != HEIST_OK) {
            abandon(all, all->launched, status);
            return;
        }
    }
}

/* A fiber learns only when its turn comes that there is no stack for it, and the member that we
 * wait for may be waiting for that one. */
static void call_the_roll(crew *all, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        heist_status status = heist_future_poll(all->members[i].future, NULL);
        if (status != HEIST_OK && status != HEIST_BUSY)
            abandon(all, i, status);
    }
}

static int64_t join(crew *all, size_t index)
{
    heist_future *future = all->members[index].future;
    int64_t result = 0;
    heist_status status = heist_future_poll(future, &result);
    while (status == HEIST_BUSY || status == HEIST_TIMED_OUT) {
        if (status == HEIST_TIMED_OUT && all->plan.kind != CREW_SUBMITTED)
            call_the_roll(all, index);
        status = heist_future_wait_until(future, &result, heist_after(ROLL_CALL_INTERVAL));
    }
    heist_future_release(future);
    if (status == HEIST_OK)
        return result;
    abandon(all, index, status);
    return 0;
}

static int64_t launch_and_join(crew *all)
{
    launch(all);
    /* The last first, so that this thread sleeps once, not once for each. */
    int64_t sum = 0;
    for (size_t i = all->launched; i > 0; i--)
        sum += join(all, i - 1);
    return sum;
}

int64_t crew_run(heist_trial *trial, crew_plan plan)
{
    crew all = {.trial = trial, .plan = plan, .members = calloc(plan.count, sizeof(member))};
    heist_status status = all.members ? HEIST_OK : HEIST_NO_MEMORY;
    if (status == HEIST_OK && plan.kind == CREW_TOGETHER)
        status = heist_latch_create(&all.gate, plan.count);
    heist_succeeded(trial, status, "preparing the jobs");
    int64_t sum = status == HEIST_OK ? launch_and_join(&all) : 0;
    heist_latch_destroy(all.gate);
    free(all.members);
    return sum;
}
