/* The promises of fork, join and groups. */
#include "conformance.h"

HEIST_TASK(int64_t, fib, int, n)
{
    if (n < 2)
        return n;
    HEIST_FORK(left, fib, n - 1);
    int64_t right = HEIST_CALL(fib, n - 2);
    return HEIST_JOIN(left) + right;
}

static void forks_give_their_results(heist_pool *pool)
{
    int64_t result = 0;
    REQUIRE_OK(HEIST_INVOKE(pool, &result, fib, HEIST_TSAN ? 16 : 24));
    REQUIRE(result == (HEIST_TSAN ? 987 : 46368));
}

HEIST_VOID_TASK(mark, char *, cells, int, count)
{
    if (count == 1) {
        ++*cells;
        return;
    }
    HEIST_FORK(left, mark, cells, count / 2);
    HEIST_CALL(mark, cells + count / 2, count - count / 2);
    HEIST_JOIN_VOID(left);
}

static void each_task_without_a_result_runs_once(heist_pool *pool)
{
    char cells[5000] = {0};
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, mark, cells, (int)sizeof cells));
    for (size_t i = 0; i < sizeof cells; i++)
        REQUIRE(cells[i] == 1);
}

typedef struct bulky {
    _Alignas(16) int64_t words[300];
} bulky;

HEIST_TASK(bulky, spread, bulky, input, int, depth)
{
    if (!depth)
        return input;
    HEIST_FORK(left, spread, input, depth - 1);
    bulky sum = HEIST_CALL(spread, input, depth - 1);
    bulky other = HEIST_JOIN(left);
    for (int i = 0; i < 300; i++)
        sum.words[i] += other.words[i];
    return sum;
}

static void large_arguments_and_results_are_copied_whole(heist_pool *pool)
{
    bulky input, output = {{0}};
    for (int i = 0; i < 300; i++)
        input.words[i] = i;
    REQUIRE_OK(HEIST_INVOKE(pool, &output, spread, input, 8));
    for (int64_t i = 0; i < 300; i++)
        REQUIRE(output.words[i] == 256 * i);
}

HEIST_TASK(int, triple, int, value)
{
    return 3 * value;
}

/* A `stride` that is coprime to `count` visits every handle once. */
HEIST_VOID_TASK(fork_all_then_join, int, count, int64_t, stride)
{
    HEIST_HANDLE(triple) *handles = calloc((size_t)count, sizeof *handles);
    REQUIRE(handles);
    for (int i = 0; i < count; i++)
        HEIST_FORK_INTO(handles[i], triple, i);
    for (int64_t i = 1; i <= count; i++) {
        int64_t which = i * stride % count;
        REQUIRE(HEIST_JOIN(handles[which]) == 3 * which);
    }
    free(handles);
}

static void joins_come_in_any_order(heist_pool *pool)
{
    static const int strides[] = {1, 1008, 2, 505, 31};
    for (int i = 0; i < 5; i++)
        REQUIRE_OK(HEIST_INVOKE(pool, NULL, fork_all_then_join, 1009, strides[i]));
}

static void millions_of_forks_can_wait_at_once(void **state)
{
    (void)state;
    for (int scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        for (unsigned workers = 1; workers <= 2; workers++) {
            heist_pool *pool = open_pool((heist_scheduler)scheduler, workers);
            REQUIRE_OK(HEIST_INVOKE(pool, NULL, fork_all_then_join,
                                    HEIST_TSAN ? 5000 : SCALED(2000000), 1));
            REQUIRE_OK(heist_pool_destroy(pool));
        }
    }
}

static int64_t count_down_by_function(heist_ctx *heist, void *arg)
{
    int below = *(int *)arg - 1;
    if (below < 0)
        return 1;
    heist_handle left = heist_fork(heist, count_down_by_function, &below);
    int64_t right = count_down_by_function(heist, &below);
    return heist_join(heist, left) + right;
}

static void the_function_interface_forks_too(heist_pool *pool)
{
    REQUIRE(invoked(pool, count_down_by_function, &(int){10}) == 1024);
}

HEIST_TASK(int, descend, int, depth)
{
    if (!depth)
        return 0;
    HEIST_FORK(deeper, descend, depth - 1);
    HEIST_FORK(leaf, triple, 1);
    int own = HEIST_JOIN(leaf);
    return HEIST_JOIN(deeper) + own;
}

static void deep_recursion_fits(heist_pool *pool)
{
    int result = 0;
    REQUIRE_OK(HEIST_INVOKE(pool, &result, descend, SCALED(20000)));
    REQUIRE(result == 3 * SCALED(20000));
}

/* Returns only once `needed` tasks are running at the same time. */
HEIST_VOID_TASK(meet, atomic_int *, arrived, int, needed)
{
    atomic_fetch_add(arrived, 1);
    hold_until(arrived, needed);
}

HEIST_VOID_TASK(fork_a_meeting, int, count)
{
    atomic_int arrived = 0;
    heist_group group;
    heist_group_init(heist, &group);
    for (int i = 0; i < count; i++)
        HEIST_GROUP_FORK(&group, meet, &arrived, count);
    REQUIRE_OK(heist_group_wait(heist, &group));
}

static void a_flat_loop_reaches_every_sleeping_worker(heist_pool *pool)
{
    while (counters_of(pool).sleeps < heist_pool_workers(pool))
        usleep(1000);
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, fork_a_meeting, (int)heist_pool_workers(pool)));
}

HEIST_VOID_TASK(pause_then_meet, atomic_int *, begun)
{
    atomic_store(begun, 1);
    usleep(5000); /* long enough for the joiner to fall asleep */
    HEIST_CALL(fork_a_meeting, 2);
}

HEIST_VOID_TASK(join_a_stolen_task, int, unused)
{
    atomic_int begun = unused;
    HEIST_FORK(child, pause_then_meet, &begun);
    hold_until(&begun, 1);
    HEIST_JOIN_VOID(child);
}

static void a_sleeping_joiner_wakes_to_help_its_thief(heist_pool *pool)
{
    if (heist_pool_workers(pool) > 1)
        REQUIRE_OK(HEIST_INVOKE(pool, NULL, join_a_stolen_task, 0));
}

HEIST_VOID_TASK(scatter, heist_group *, group, atomic_int *, leaves, int, count)
{
    if (count == 1) {
        atomic_fetch_add_explicit(leaves, 1, memory_order_relaxed);
        return;
    }
    HEIST_GROUP_FORK(group, scatter, group, leaves, count / 2);
    HEIST_GROUP_FORK(group, scatter, group, leaves, count - count / 2);
}

HEIST_TASK(int, gather, int, count, int, nesting)
{
    atomic_int leaves = 0;
    heist_group group;
    heist_group_init(heist, &group);
    HEIST_GROUP_FORK(&group, scatter, &group, &leaves, count);
    if (!nesting) {
        REQUIRE_OK(heist_group_wait(heist, &group));
        return leaves;
    }
    HEIST_FORK(inner, gather, count, nesting - 1);
    int own = HEIST_CALL(gather, count, nesting - 1);
    REQUIRE_OK(heist_group_wait(heist, &group));
    return leaves + own + HEIST_JOIN(inner);
}

static void a_group_waits_for_its_childrens_children(heist_pool *pool)
{
    int leaves = 0;
    REQUIRE_OK(HEIST_INVOKE(pool, &leaves, gather, SCALED(3000), 4));
    REQUIRE(leaves == 31 * SCALED(3000));
}

/* While it waits for `stolen`, its worker runs the siblings, and finds `own` next in its deque. */
HEIST_VOID_TASK(fork_and_add_siblings, heist_group *, group, atomic_int *, arrived)
{
    HEIST_FORK(stolen, meet, arrived, 3);
    hold_until(arrived, 1);
    HEIST_FORK(own, triple, 5);
    HEIST_GROUP_FORK(group, meet, arrived, 2);
    HEIST_GROUP_FORK(group, meet, arrived, 2);
    HEIST_JOIN_VOID(stolen);
    REQUIRE(HEIST_JOIN(own) == 15);
}

HEIST_TASK(int, mix_forks_into_a_group, int, unused)
{
    atomic_int arrived = unused;
    heist_group group;
    heist_group_init(heist, &group);
    HEIST_GROUP_FORK(&group, fork_and_add_siblings, &group, &arrived);
    REQUIRE_OK(heist_group_wait(heist, &group));
    return arrived;
}

static void a_childs_own_fork_is_not_taken_for_one_of_the_group(heist_pool *pool)
{
    int arrived = 0;
    if (heist_pool_workers(pool) > 1)
        REQUIRE(HEIST_INVOKE(pool, &arrived, mix_forks_into_a_group, 0) == HEIST_OK &&
                arrived == 3);
}

static int64_t cancel_own_group(heist_ctx *heist, void *arg)
{
    (void)heist;
    heist_group_cancel(arg);
    return 0;
}

HEIST_VOID_TASK(cancel_midway, int, count)
{
    atomic_int leaves = 0;
    heist_group group;
    heist_group_init(heist, &group);
    heist_group_fork(heist, &group, cancel_own_group, &group);
    REQUIRE(heist_group_wait(heist, &group) == HEIST_CANCELLED);

    heist_group_init(heist, &group);
    REQUIRE(!heist_group_cancelled(&group));
    for (int i = 0; i < count; i++)
        HEIST_GROUP_FORK(&group, scatter, &group, &leaves, 1);
    heist_group_cancel(&group);
    int before = leaves;
    HEIST_GROUP_FORK(&group, scatter, &group, &leaves, count);
    REQUIRE(heist_group_wait(heist, &group) == HEIST_CANCELLED);
    REQUIRE(leaves <= count);
    if (heist_pool_workers(heist_pool_of(heist)) == 1)
        REQUIRE(leaves == before);
}

static void a_cancelled_group_begins_no_more_children(heist_pool *pool)
{
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, cancel_midway, 1000));
}

static _Thread_local bool holding_a_lock;

HEIST_TASK(int, stranger, int, depth)
{
    REQUIRE(!holding_a_lock);
    if (!depth)
        return 1;
    HEIST_FORK(left, stranger, depth - 1);
    int right = HEIST_CALL(stranger, depth - 1);
    return HEIST_JOIN(left) + right;
}

HEIST_VOID_TASK(dawdle, int, microseconds)
{
    usleep((unsigned)microseconds);
}

HEIST_VOID_TASK(join_under_a_lock, int, rounds)
{
    for (int i = 0; i < rounds; i++) {
        HEIST_FORK(earlier, stranger, 8);
        holding_a_lock = true;
        HEIST_FORK(own, dawdle, 300);
        usleep(100);
        HEIST_JOIN_VOID(own);
        holding_a_lock = false;
        REQUIRE(HEIST_JOIN(earlier) == 256);
    }
}

static int64_t strangers_job(heist_ctx *heist, void *arg)
{
    (void)arg;
    return HEIST_CALL(stranger, HEIST_TSAN ? 8 : 14);
}

static void a_joiner_runs_no_unrelated_task(heist_pool *pool)
{
    if (heist_pool_scheduler(pool) == HEIST_FIBERS)
        return; /* there a joiner parks, and its worker is meant to go on */
    for (int i = 0; i < 4; i++)
        REQUIRE_OK(heist_submit(pool, strangers_job, NULL, NULL));
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, join_under_a_lock, 20));
}

static int64_t join_under_the_mutex(heist_ctx *heist, void *mutex)
{
    heist_mutex_lock(mutex);
    HEIST_FORK(own, dawdle, 200);
    usleep(100); /* for a thief to take it */
    HEIST_JOIN_VOID(own);
    return heist_mutex_unlock(mutex);
}

/* A joiner that took up one of the other jobs would wait for a mutex that it holds itself. */
static void a_mutex_may_be_held_across_a_join(heist_pool *pool)
{
    heist_mutex *mutex;
    REQUIRE_OK(heist_mutex_create(&mutex));
    for (int round = 0; round < 4; round++) {
        heist_future *first = submitted(pool, join_under_the_mutex, mutex);
        usleep(150);
        heist_future *second = submitted(pool, join_under_the_mutex, mutex);
        REQUIRE(invoked(pool, join_under_the_mutex, mutex) == HEIST_OK);
        REQUIRE(result_of(first) == HEIST_OK && result_of(second) == HEIST_OK);
    }
    heist_mutex_destroy(mutex);
}

static _Thread_local int innermost_height = INT32_MAX;

HEIST_VOID_TASK(nest, int, height)
{
    int outer = innermost_height;
    REQUIRE(height < outer);
    if (!height) {
        usleep(50); /* so that joiners wait, and look for work */
        return;
    }
    innermost_height = height;
    HEIST_FORK(left, nest, height - 1);
    HEIST_CALL(nest, height - 1);
    HEIST_JOIN_VOID(left);
    innermost_height = outer;
}

static int64_t nest_a_tree(heist_ctx *heist, void *arg)
{
    (void)arg;
    HEIST_CALL(nest, 6);
    return 0;
}

static void a_workers_stack_is_never_deeper_than_the_tree(heist_pool *pool)
{
    if (heist_pool_scheduler(pool) == HEIST_FIBERS)
        return; /* there a joiner parks, and stolen work gets a stack of its own */
    heist_call trees[] = {{.job = nest_a_tree}, {.job = nest_a_tree}};
    REQUIRE_OK(heist_invoke_all(pool, trees, 2));
}

static uint64_t recorded_by_fib_20(heist_scheduler scheduler)
{
    heist_pool *pool = open_pool(scheduler, 1);
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, fib, 20));
    uint64_t recorded = counters_of(pool).tasks_recorded;
    REQUIRE_OK(heist_pool_destroy(pool));
    return recorded;
}

static void each_scheduler_records_the_forks_that_it_says(void **state)
{
    (void)state;
    enum {
        ALL = 10945
    };
    assert_int_equal(recorded_by_fib_20(HEIST_SERIAL), 0);
    assert_in_range(recorded_by_fib_20(HEIST_STEALING), 4, ALL / 30);
    assert_int_equal(recorded_by_fib_20(HEIST_STEALING_EAGER), ALL);
    assert_int_equal(recorded_by_fib_20(HEIST_SHARED), ALL);
    assert_int_equal(recorded_by_fib_20(HEIST_FIBERS), ALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROMISE(forks_give_their_results),
        PROMISE(each_task_without_a_result_runs_once),
        PROMISE(large_arguments_and_results_are_copied_whole),
        PROMISE(joins_come_in_any_order),
        PROMISE(the_function_interface_forks_too),
        PROMISE(deep_recursion_fits),
        PROMISE(a_flat_loop_reaches_every_sleeping_worker),
        PROMISE(a_sleeping_joiner_wakes_to_help_its_thief),
        PROMISE(a_group_waits_for_its_childrens_children),
        PROMISE(a_childs_own_fork_is_not_taken_for_one_of_the_group),
        PROMISE(a_cancelled_group_begins_no_more_children),
        PROMISE(a_joiner_runs_no_unrelated_task),
        PROMISE(a_mutex_may_be_held_across_a_join),
        PROMISE(a_workers_stack_is_never_deeper_than_the_tree),
        cmocka_unit_test(millions_of_forks_can_wait_at_once),
        cmocka_unit_test(each_scheduler_records_the_forks_that_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
