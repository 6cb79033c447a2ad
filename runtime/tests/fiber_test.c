/* What `fibers` promises beyond the other schedulers. */
#include "conformance.h"

#include <errno.h>
#include <sys/mman.h>

static void on_fiber_pools(void **state)
{
    const promise *held = *state;
    for (unsigned workers = 1; workers <= 3; workers++) {
        heist_pool *pool = open_pool(HEIST_FIBERS, workers);
        held->check(pool);
        REQUIRE_OK(heist_pool_destroy(pool));
    }
}

#define FIBER_PROMISE(function)                                                     \
    {                                                                               \
        .name = #function, .test_func = on_fiber_pools, .initial_state = &(promise) \
        {                                                                           \
            function                                                                \
        }                                                                           \
    }

typedef struct crowd {
    atomic_int arrived;
    int size;
    heist_latch *all_here;
} crowd;

static void mingle(crowd *all)
{
    heist_latch_count_down(all->all_here, 1);
    REQUIRE_OK(heist_latch_wait(all->all_here));
}

static crowd crowd_of(int size)
{
    crowd all = {.size = size};
    REQUIRE_OK(heist_latch_create(&all.all_here, (size_t)size));
    return all;
}

HEIST_VOID_TASK(mingle_in_a_tree, crowd *, all, int, count)
{
    if (count == 1) {
        mingle(all);
        return;
    }
    heist_group group;
    heist_group_init(heist, &group);
    HEIST_GROUP_FORK(&group, mingle_in_a_tree, all, 1);
    if (count > 2) {
        HEIST_FORK(left, mingle_in_a_tree, all, (count - 1) / 2);
        HEIST_CALL(mingle_in_a_tree, all, count / 2);
        HEIST_JOIN_VOID(left);
    } else {
        mingle(all);
    }
    REQUIRE_OK(heist_group_wait(heist, &group));
}

static void a_fork_that_waits_does_not_hold_up_its_siblings(heist_pool *pool)
{
    crowd all = crowd_of(SCALED(1000));
    REQUIRE_OK(HEIST_INVOKE(pool, NULL, mingle_in_a_tree, &all, all.size));
    heist_latch_destroy(all.all_here);
}

static _Thread_local int resident;

static int64_t keep_own_state(heist_ctx *heist, void *arg)
{
    crowd *all = arg;
    int own = 1000 + atomic_fetch_add(&all->arrived, 1);
    volatile int locals[100];
    for (int i = 0; i < 100; i++)
        locals[i] = own + i;
    double scaled = own * 0.5;
    unsigned worker = heist_worker_index(heist);
    const int *volatile thread_local_at = &resident;
    errno = own;
    mingle(all);
    heist_yield();
    REQUIRE_OK(heist_sleep(own % 7 * (10 * HEIST_MICROSECOND)));
    REQUIRE(errno == own && scaled == own * 0.5);
    REQUIRE(heist_worker_index(heist) == worker && thread_local_at == &resident);
    for (int i = 0; i < 100; i++)
        REQUIRE(locals[i] == own + i);
    return worker;
}

static void errno_locals_and_the_thread_survive_waits(heist_pool *pool)
{
    enum {
        COUNT = SCALED(3000)
    };
    static heist_future *futures[COUNT];
    crowd all = crowd_of(COUNT);
    for (int i = 0; i < COUNT; i++)
        futures[i] = i % 3 ? started(pool, keep_own_state, &all, i % 3 == 1)
                           : submitted(pool, keep_own_state, &all);
    for (int i = 0; i < COUNT; i++)
        result_of(futures[i]);
    heist_latch_destroy(all.all_here);
}

static int64_t start_a_crowd(heist_ctx *heist, void *arg)
{
    enum {
        COUNT = 60
    };
    (void)arg;
    heist_future *futures[COUNT];
    crowd all = crowd_of(COUNT);
    for (int i = 0; i < COUNT; i++)
        futures[i] = started(heist_pool_of(heist), keep_own_state, &all, false);
    int64_t workers_used = 0;
    for (int i = 0; i < COUNT; i++)
        workers_used |= 1 << result_of(futures[i]);
    heist_latch_destroy(all.all_here);
    return workers_used;
}

static void lasting_activities_do_not_all_stay_with_their_starter(heist_pool *pool)
{
    /* A worker that gets no processor for long is rightly passed over, hence several tries. */
    int64_t all = (1 << heist_pool_workers(pool)) - 1;
    for (int tries = 0; invoked(pool, start_a_crowd, NULL) != all; tries++)
        REQUIRE(tries < 200);
}

static int64_t arrive(heist_ctx *heist, void *arg)
{
    (void)heist;
    return atomic_fetch_add((atomic_int *)arg, 1);
}

static int64_t start_and_compute(heist_ctx *heist, void *arg)
{
    REQUIRE_OK(heist_start(heist_pool_of(heist), arrive, arg, NULL, NULL));
    hold_until(arg, 1);
    return 0;
}

static void an_idle_worker_takes_an_activity_from_a_busy_one(heist_pool *pool)
{
    for (int i = 0; i < 50 && heist_pool_workers(pool) > 1; i++)
        invoked(pool, start_and_compute, (atomic_int[]){0});
}

static int64_t hold_worker_until_two(heist_ctx *heist, void *count)
{
    arrive(heist, count);
    hold_until(count, 2);
    return 0;
}

static int64_t start_and_yield(heist_ctx *heist, void *count)
{
    REQUIRE_OK(heist_start(heist_pool_of(heist), arrive, count, NULL, NULL));
    while (atomic_load((atomic_int *)count) < 2)
        heist_yield();
    return 0;
}

static void a_worker_that_never_rests_takes_an_activity_from_a_blocked_one(void **state)
{
    (void)state;
    heist_pool *pool = open_pool(HEIST_FIBERS, 2);
    atomic_int count = 0;
    heist_future *holder = submitted(pool, hold_worker_until_two, &count);
    hold_until(&count, 1);
    result_of(started(pool, start_and_yield, &count, false));
    result_of(holder);
    REQUIRE_OK(heist_pool_destroy(pool));
}

static void a_compact_fiber_fits_a_pool_with_small_stacks(void **state)
{
    (void)state;
    heist_pool *pool;
    REQUIRE_OK(heist_pool_create(
        &pool, &(heist_pool_options){.scheduler = HEIST_FIBERS, .stack_size = 48 << 10}));
    REQUIRE(result_of(started(pool, arrive, (atomic_int[]){7}, true)) == 7);
    REQUIRE_OK(heist_pool_destroy(pool));
}

HEIST_TASK(int, leaves, int, depth)
{
    if (!depth) {
        heist_yield();
        return 1;
    }
    HEIST_FORK(left, leaves, depth - 1);
    int right = HEIST_CALL(leaves, depth - 1);
    return HEIST_JOIN(left) + right;
}

static int64_t count_leaves(heist_ctx *heist, void *arg)
{
    (void)arg;
    return HEIST_CALL(leaves, 5);
}

static void only_a_compact_fibers_forks_are_calls(heist_pool *pool)
{
    heist_future *other = started(pool, count_leaves, NULL, true);
    REQUIRE(result_of(started(pool, count_leaves, NULL, true)) == 32 && result_of(other) == 32);
    REQUIRE(counters_of(pool).tasks_recorded == 0);
    REQUIRE(result_of(started(pool, count_leaves, NULL, false)) == 32);
    REQUIRE(counters_of(pool).tasks_recorded == 31);
}

static int64_t note_stack(heist_ctx *heist, void *arg)
{
    (void)heist;
    mingle(arg);
    return (int64_t)(uintptr_t)__builtin_frame_address(0);
}

static bool is_in_memory(uintptr_t page)
{
    unsigned char state = 0;
    return mincore((void *)page, 1, &state) == 0 && state & 1;
}

static void an_idle_pool_gives_back_the_pages_of_unused_stacks(void **state)
{
    enum {
        COUNT = 100
    };
    (void)state;
    heist_pool *pool = open_pool(HEIST_FIBERS, 1);
    heist_future *futures[COUNT];
    uintptr_t pages[COUNT];
    crowd all = crowd_of(COUNT);
    for (int i = 0; i < COUNT; i++)
        futures[i] = started(pool, note_stack, &all, false);
    for (int i = 0; i < COUNT; i++)
        pages[i] = (uintptr_t)result_of(futures[i]) & -(uintptr_t)getpagesize();
    for (int i = 0; i < COUNT; i++)
        while (is_in_memory(pages[i]))
            usleep(20000);
    heist_latch_destroy(all.all_here);
    REQUIRE_OK(heist_pool_destroy(pool));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIBER_PROMISE(a_fork_that_waits_does_not_hold_up_its_siblings),
        FIBER_PROMISE(errno_locals_and_the_thread_survive_waits),
        FIBER_PROMISE(lasting_activities_do_not_all_stay_with_their_starter),
        FIBER_PROMISE(an_idle_worker_takes_an_activity_from_a_busy_one),
        FIBER_PROMISE(only_a_compact_fibers_forks_are_calls),
        cmocka_unit_test(a_worker_that_never_rests_takes_an_activity_from_a_blocked_one),
        cmocka_unit_test(a_compact_fiber_fits_a_pool_with_small_stacks),
        cmocka_unit_test(an_idle_pool_gives_back_the_pages_of_unused_stacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
