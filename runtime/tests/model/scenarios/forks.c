/* Forks, joins and groups on whole pools. Where a parent waits on a latch for its child, the run
 * ends only if another worker was woken for that child: a lost wake-up becomes a deadlock. */
#include "scenarios/scenario.h"
#include "sched/demand.h"
#include "worker/worker.h"

static void on_pool(heist_scheduler scheduler, unsigned workers, heist_job *job)
{
    heist_pool *pool = pool_of(scheduler, workers);
    CHECK_OK(heist_invoke(pool, job, NULL, NULL));
    CHECK_OK(heist_pool_destroy(pool));
}

HEIST_TASK(int, count_leaves, int *, leaves, int, count)
{
    if (count == 1)
        return ++*leaves;
    HEIST_FORK(left, count_leaves, leaves, count / 2);
    HEIST_FORK(right, count_leaves, leaves + count / 2, count - count / 2);
    bool oldest_first = by_chance();
    int sum = oldest_first ? HEIST_JOIN(left) : HEIST_JOIN(right);
    return sum + (oldest_first ? HEIST_JOIN(right) : HEIST_JOIN(left));
}

static int64_t fork_a_tree(heist_ctx *heist, void *arg)
{
    (void)arg;
    int leaves[4] = {0};
    CHECK(HEIST_CALL(count_leaves, leaves, 4) == 4);
    CHECK(leaves[0] + leaves[1] + leaves[2] + leaves[3] == 4);
    return 0;
}

SCENARIO(forks_run_once_and_publish)
{
    on_pool(any_parallel_scheduler(), 2 + by_chance(), fork_a_tree);
}

HEIST_VOID_TASK(spread, heist_group *, group, int *, nodes, int, index)
{
    nodes[index]++;
    for (int child = 2 * index + 1; child <= 2 * index + 2 && child < 5; child++)
        HEIST_GROUP_FORK(group, spread, group, nodes, child);
}

/* Twice, so that records which thieves have returned are used again. */
static int64_t fork_into_groups(heist_ctx *heist, void *arg)
{
    (void)arg;
    int nodes[5] = {0};
    for (int round = 1; round <= 2; round++) {
        heist_group group;
        heist_group_init(heist, &group);
        HEIST_CALL(spread, &group, nodes, 0);
        CHECK_OK(heist_group_wait(heist, &group));
        for (int i = 0; i < 5; i++)
            CHECK(nodes[i] == round);
    }
    return 0;
}

SCENARIO(group_waits_for_every_child)
{
    on_pool(any_parallel_scheduler(), 2 + by_chance(), fork_into_groups);
}

static int64_t count_once(heist_ctx *heist, void *count)
{
    (void)heist;
    return ++*(int *)count;
}

typedef struct mixture {
    heist_group group;
    int counts[3];
} mixture;

/* The forks that it joins itself lie under a child of the group, and have the same parent. */
static int64_t mix_both_kinds(heist_ctx *heist, void *arg)
{
    mixture *m = arg;
    heist_handle first = heist_fork(heist, count_once, &m->counts[0]);
    heist_handle second = heist_fork(heist, count_once, &m->counts[1]);
    heist_group_fork(heist, &m->group, count_once, &m->counts[2]);
    CHECK(heist_join(heist, first) == 1 && heist_join(heist, second) == 1);
    return 0;
}

static int64_t fork_a_mixture(heist_ctx *heist, void *arg)
{
    (void)arg;
    mixture m = {.counts = {0}};
    heist_group_init(heist, &m.group);
    heist_group_fork(heist, &m.group, mix_both_kinds, &m);
    CHECK_OK(heist_group_wait(heist, &m.group));
    CHECK(m.counts[0] == 1 && m.counts[1] == 1 && m.counts[2] == 1);
    return 0;
}

SCENARIO(group_children_join_their_own_forks)
{
    on_pool(any_parallel_scheduler(), 2, fork_a_mixture);
}

/* So large that a slab holds one, and each fork collects the records that were returned. */
typedef struct bulky {
    int *target;
    char padding[4096];
} bulky;

static void bump_target(heist_ctx *heist, void *frame)
{
    (void)heist;
    ++*((bulky *)frame)->target;
}

static int64_t fork_bulky_children(heist_ctx *heist, void *arg)
{
    (void)arg;
    int targets[4] = {0};
    heist_group group;
    heist_group_init(heist, &group);
    for (int i = 0; i < 4; i++) {
        bulky *frame = heist_record_new(heist, bump_target, sizeof *frame);
        frame->target = &targets[i];
        heist_record_push_to_group(heist, frame, &group);
    }
    CHECK_OK(heist_group_wait(heist, &group));
    return 0;
}

SCENARIO(records_go_back_to_their_worker)
{
    on_pool(HEIST_STEALING_EAGER, 2, fork_bulky_children);
}

static int64_t meet(heist_ctx *heist, void *latch)
{
    (void)heist;
    heist_latch_count_down(latch, 1);
    CHECK_OK(heist_latch_wait(latch));
    return 0;
}

static int64_t meet_on_every_worker(heist_ctx *heist, void *arg)
{
    (void)arg;
    unsigned others = heist_pool_workers(heist_pool_of(heist)) - 1;
    heist_latch *latch = latch_of(others + 1);
    heist_handle forks[2];
    for (unsigned i = 0; i < others; i++)
        forks[i] = heist_fork(heist, meet, latch);
    meet(heist, latch);
    for (unsigned i = 0; i < others; i++)
        heist_join(heist, forks[i]);
    heist_latch_destroy(latch);
    return 0;
}

SCENARIO(forks_wake_idle_workers)
{
    on_pool(any_parallel_scheduler(), 2 + by_chance(), meet_on_every_worker);
}

static int64_t meet_then_need_a_helper(heist_ctx *heist, void *latch)
{
    meet(heist, latch);
    return meet_on_every_worker(heist, NULL);
}

static int64_t join_a_stolen_fork(heist_ctx *heist, void *arg)
{
    (void)arg;
    heist_latch *latch = latch_of(2);
    heist_handle fork = heist_fork(heist, meet_then_need_a_helper, latch);
    meet(heist, latch);
    heist_join(heist, fork);
    heist_latch_destroy(latch);
    return 0;
}

SCENARIO(forks_wake_a_worker_in_a_join)
{
    on_pool(any_parallel_scheduler(), 2, join_a_stolen_fork);
}

static int64_t do_nothing(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return 0;
}

/* Joins out of order, until nothing but holes is left for the thief. */
static int64_t leave_holes(heist_ctx *heist, void *arg)
{
    (void)arg;
    heist_worker *self = heist_worker_of(heist);
    heist_handle forks[4];
    for (int i = 0; i < 4; i++)
        forks[i] = heist_fork(heist, do_nothing, NULL);
    for (int i = 1; i < 4; i++)
        heist_join(heist, forks[i]);
    if (heist_deque_size(&self->deque) >= HEIST_FORKS_IN_STOCK)
        heist_demand_withdraw(&self->place.wanted, &self->deque, HEIST_FORKS_IN_STOCK);
    heist_join(heist, forks[0]);
    while (!atomic_load_explicit(&self->place.wanted, memory_order_relaxed))
        model_yield();
    return 0;
}

SCENARIO(demand_returns_when_holes_are_passed)
{
    on_pool(HEIST_STEALING, 2, leave_holes);
}

typedef struct nest {
    heist_group outer, inner;
} nest;

static int64_t leave_children_behind(heist_ctx *heist, void *groups)
{
    if (by_chance())
        heist_group_fork(heist, &((nest *)groups)->outer, do_nothing, NULL);
    heist_group_fork(heist, &((nest *)groups)->inner, do_nothing, NULL);
    return 0;
}

static int64_t wait_for_latch(heist_ctx *heist, void *latch)
{
    (void)heist;
    CHECK_OK(heist_latch_wait(latch));
    return 0;
}

static int64_t wait_for_nested_groups(heist_ctx *heist, void *finished)
{
    heist_pool *pool = heist_pool_of(heist);
    nest groups;
    heist_group_init(heist, &groups.outer);
    heist_group_init(heist, &groups.inner);
    heist_group_fork(heist, &groups.inner, leave_children_behind, &groups);
    for (unsigned i = 1; i < heist_pool_workers(pool); i++)
        CHECK_OK(heist_submit(pool, wait_for_latch, finished, NULL));
    CHECK_OK(heist_group_wait(heist, &groups.inner));
    CHECK_OK(heist_group_wait(heist, &groups.outer));
    heist_latch_count_down(finished, 1);
    return 0;
}

SCENARIO(group_ends_though_other_workers_block)
{
    heist_pool *pool = pool_of(by_chance() ? HEIST_SHARED : any_scheduler(), 2 + by_chance());
    heist_latch *finished = latch_of(1);
    CHECK_OK(heist_invoke(pool, wait_for_nested_groups, finished, NULL));
    CHECK_OK(heist_pool_destroy(pool));
    heist_latch_destroy(finished);
}
