/* The promises of submit, start, futures, sleep and shutdown. */
#include "conformance.h"

#include <pthread.h>

static int64_t count_up(heist_ctx *heist, void *arg)
{
    REQUIRE(heist_worker_index(heist) <= heist_pool_workers(heist_pool_of(heist)));
    return atomic_fetch_add((atomic_int *)arg, 1);
}

static int64_t is_on_thread(heist_ctx *heist, void *arg)
{
    (void)heist;
    return pthread_equal(pthread_self(), *(pthread_t *)arg);
}

static void a_job_runs_once_on_a_worker(heist_pool *pool)
{
    enum {
        JOBS = 500
    };
    atomic_int runs = 0;
    heist_future *futures[JOBS];
    for (int i = 0; i < JOBS; i++)
        futures[i] = submitted(pool, count_up, &runs);
    int64_t sum = 0;
    for (int i = 0; i < JOBS; i++) {
        int64_t turn = result_of(futures[i]);
        REQUIRE(heist_pool_workers(pool) > 1 || turn == i);
        sum += turn;
    }
    REQUIRE(runs == JOBS && sum == JOBS * (JOBS - 1) / 2);
    REQUIRE(!invoked(pool, is_on_thread, &(pthread_t){pthread_self()}));
}

static int64_t submit_and_wait(heist_ctx *heist, void *arg)
{
    int below = *(int *)arg - 1;
    return below < 0 ? 0 : 1 + result_of(submitted(heist_pool_of(heist), submit_and_wait, &below));
}

static void one_worker_is_enough_for_jobs_that_wait_for_jobs(heist_pool *pool)
{
    REQUIRE(invoked(pool, submit_and_wait, &(int){40}) == 40);
}

/* The gaps straddle the moment at which the last worker stops spinning. */
static void a_job_is_seen_by_a_worker_that_is_falling_asleep(heist_pool *pool)
{
    atomic_int runs = 0;
    for (int i = 0; i < 300; i++) {
        REQUIRE(invoked(pool, count_up, &runs) == i);
        for (heist_time until = heist_after(40000 + (heist_time)i * 67); heist_now() < until;)
            ;
    }
}

typedef struct blockade {
    atomic_int arrived, released;
} blockade;

static int64_t hold_worker(heist_ctx *heist, void *arg)
{
    (void)heist;
    blockade *block = arg;
    atomic_fetch_add(&block->arrived, 1);
    hold_until(&block->released, 1);
    return 7;
}

/* Returns one of the futures. */
static heist_future *occupy_all_workers(heist_pool *pool, blockade *block)
{
    for (unsigned i = 1; i < heist_pool_workers(pool); i++)
        REQUIRE_OK(heist_submit(pool, hold_worker, block, NULL));
    heist_future *last = submitted(pool, hold_worker, block);
    hold_until(&block->arrived, (int)heist_pool_workers(pool));
    return last;
}

static void a_future_can_be_polled_timed_out_and_cancelled(heist_pool *pool)
{
    blockade block = {0, 0};
    atomic_int runs = 0;
    heist_future *running = occupy_all_workers(pool, &block);
    heist_future *waiting = submitted(pool, count_up, &runs);
    REQUIRE(heist_future_poll(waiting, NULL) == HEIST_BUSY);
    heist_time deadline = heist_after(HEIST_MILLISECOND);
    REQUIRE(heist_future_wait_until(waiting, NULL, deadline) == HEIST_TIMED_OUT);
    REQUIRE(heist_now() >= deadline);
    REQUIRE(heist_future_cancel(running) == HEIST_TOO_LATE);
    REQUIRE_OK(heist_future_cancel(waiting));
    REQUIRE(heist_future_wait(waiting, NULL) == HEIST_CANCELLED);
    heist_call late[] = {{.job = count_up, .arg = &runs}, {.job = count_up, .arg = &runs}};
    REQUIRE(heist_invoke_all_until(pool, late, 2, heist_now()) == HEIST_TIMED_OUT);
    REQUIRE(late[1].status == HEIST_TIMED_OUT);
    block.released = 1;
    REQUIRE_OK(heist_pool_shutdown(pool, HEIST_DRAIN, HEIST_NEVER));
    int64_t result = 0;
    REQUIRE(heist_future_poll(running, &result) == HEIST_OK && result == 7 && runs == 0);
    heist_future_release(running);
    heist_future_release(waiting);
}

static int64_t invoke_ten(heist_ctx *heist, void *arg)
{
    heist_call calls[10];
    for (int i = 0; i < 10; i++)
        calls[i] = (heist_call){.job = count_up, .arg = arg};
    REQUIRE_OK(heist_invoke_all(heist_pool_of(heist), calls, 10));
    int64_t sum = 0;
    for (int i = 0; i < 10; i++)
        sum += calls[i].result;
    return sum;
}

static void invoke_all_works_from_jobs_and_activities(heist_pool *pool)
{
    REQUIRE(invoked(pool, invoke_ten, (atomic_int[]){0}) == 45);
    REQUIRE(result_of(started(pool, invoke_ten, (atomic_int[]){0}, false)) == 45);
    REQUIRE(result_of(started(pool, invoke_ten, (atomic_int[]){0}, true)) == 45);
}

enum {
    PARTY = 40
};

static int64_t wait_for_the_party(heist_ctx *heist, void *arg)
{
    (void)heist;
    int turn = atomic_fetch_add((atomic_int *)arg, 1);
    while (atomic_load((atomic_int *)arg) < PARTY) {
        if (turn % 2)
            heist_yield();
        else
            REQUIRE_OK(heist_sleep(200 * HEIST_MICROSECOND));
    }
    return turn;
}

static void activities_all_make_progress(heist_pool *pool)
{
    atomic_int arrived = 0;
    heist_future *futures[PARTY];
    for (int i = 0; i < PARTY; i++)
        futures[i] = started(pool, wait_for_the_party, &arrived, i % 3 == 0);
    int64_t sum = 0;
    for (int i = 0; i < PARTY; i++)
        sum += result_of(futures[i]);
    REQUIRE(sum == PARTY * (PARTY - 1) / 2);
}

static int64_t sleep_and_check(heist_ctx *heist, void *arg)
{
    (void)heist;
    heist_time deadline =
        heist_after(atomic_fetch_add((atomic_int *)arg, 1) * 37 % 11 * 100 * HEIST_MICROSECOND);
    REQUIRE_OK(heist_sleep_until(deadline));
    return heist_now() >= deadline;
}

static void sleep_never_ends_early(heist_pool *pool)
{
    atomic_int turn = 0;
    heist_future *futures[22];
    for (int i = 0; i < 22; i++)
        futures[i] = submitted(pool, sleep_and_check, &turn);
    for (int i = 0; i < 22; i++)
        REQUIRE(result_of(futures[i]));
    REQUIRE(sleep_and_check(NULL, (atomic_int[]){1}));
}

static int64_t relay(heist_ctx *heist, void *arg)
{
    REQUIRE_OK(heist_sleep(100 * HEIST_MICROSECOND));
    int turn = atomic_fetch_add((atomic_int *)arg, 1);
    if (turn < 19)
        REQUIRE_OK(turn % 2 ? heist_submit(heist_pool_of(heist), relay, arg, NULL)
                            : heist_start(heist_pool_of(heist), relay, arg, NULL, NULL));
    return 0;
}

static void draining_finishes_what_the_pools_own_work_adds(heist_pool *pool)
{
    atomic_int runs = 0;
    REQUIRE_OK(heist_submit(pool, relay, &runs, NULL));
    REQUIRE_OK(heist_pool_shutdown(pool, HEIST_DRAIN, HEIST_NEVER));
    REQUIRE(runs == 20);
    REQUIRE(heist_submit(pool, relay, &runs, NULL) == HEIST_CLOSED);
    REQUIRE(heist_start(pool, relay, &runs, NULL, NULL) == HEIST_CLOSED);
}

static int64_t sleep_for_ever(heist_ctx *heist, void *arg)
{
    atomic_fetch_add((atomic_int *)arg, 1);
    heist_status status = heist_sleep(HEIST_NEVER);
    REQUIRE(heist_cancelled(heist));
    return status;
}

static void cancelling_ends_waits_and_drops_what_has_not_begun(heist_pool *pool)
{
    atomic_int asleep = 0, runs = 0;
    heist_future *own = started(pool, sleep_for_ever, &asleep, false);
    heist_future *compact = started(pool, sleep_for_ever, &asleep, true);
    hold_until(&asleep, 2);
    blockade block = {0, 0};
    heist_future *running = occupy_all_workers(pool, &block);
    heist_future *waiting = submitted(pool, count_up, &runs);
    REQUIRE(heist_pool_shutdown(pool, HEIST_DRAIN, heist_after(HEIST_MILLISECOND)) ==
            HEIST_TIMED_OUT);
    REQUIRE(heist_pool_shutdown(pool, HEIST_CANCEL, 0) == HEIST_TIMED_OUT);
    block.released = 1;
    REQUIRE_OK(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER));
    REQUIRE(result_of(own) == HEIST_CANCELLED && result_of(compact) == HEIST_CANCELLED);
    REQUIRE(result_of(running) == 7);
    REQUIRE(heist_future_wait(waiting, NULL) == HEIST_CANCELLED && runs == 0);
    heist_future_release(waiting);
}

static void cancelling_wakes_a_job_that_sleeps(heist_pool *pool)
{
    atomic_int asleep = 0;
    heist_future *job = submitted(pool, sleep_for_ever, &asleep);
    hold_until(&asleep, 1);
    REQUIRE_OK(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER));
    REQUIRE(result_of(job) == HEIST_CANCELLED);
}

static int64_t destroy_own_pool(heist_ctx *heist, void *arg)
{
    (void)arg;
    return heist_pool_destroy(heist_pool_of(heist));
}

static void a_pool_refuses_to_be_destroyed_by_its_own_work(heist_pool *pool)
{
    REQUIRE(invoked(pool, destroy_own_pool, NULL) == HEIST_DEADLOCK);
    REQUIRE(result_of(started(pool, destroy_own_pool, NULL, false)) == HEIST_DEADLOCK);
    REQUIRE(invoked(pool, count_up, (atomic_int[]){5}) == 5);
}

static int64_t use_another_pool(heist_ctx *heist, void *arg)
{
    (void)heist;
    heist_pool *other;
    heist_pool_options options = {.scheduler = *(heist_scheduler *)arg, .workers = 2};
    REQUIRE_OK(heist_pool_create(&other, &options));
    int64_t depth = invoked(other, submit_and_wait, &(int){5});
    REQUIRE_OK(heist_pool_destroy(other));
    return depth;
}

static void a_task_of_one_pool_can_wait_on_another(heist_pool *pool)
{
    for (heist_scheduler other = 0; other < HEIST_SCHEDULER_COUNT; other++)
        REQUIRE(invoked(pool, use_another_pool, &other) == 5);
}

static void a_future_outlives_its_pool(void **state)
{
    (void)state;
    heist_pool *pool = open_pool(HEIST_STEALING, 2);
    atomic_int runs = 3;
    heist_future *future = submitted(pool, count_up, &runs);
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
    assert_int_equal(heist_future_cancel(future), HEIST_TOO_LATE);
    assert_int_equal(result_of(future), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROMISE(a_job_runs_once_on_a_worker),
        PROMISE(one_worker_is_enough_for_jobs_that_wait_for_jobs),
        PROMISE(a_job_is_seen_by_a_worker_that_is_falling_asleep),
        PROMISE(a_future_can_be_polled_timed_out_and_cancelled),
        PROMISE(invoke_all_works_from_jobs_and_activities),
        PROMISE(activities_all_make_progress),
        PROMISE(sleep_never_ends_early),
        PROMISE(draining_finishes_what_the_pools_own_work_adds),
        PROMISE(cancelling_ends_waits_and_drops_what_has_not_begun),
        PROMISE(cancelling_wakes_a_job_that_sleeps),
        PROMISE(a_pool_refuses_to_be_destroyed_by_its_own_work),
        PROMISE(a_task_of_one_pool_can_wait_on_another),
        cmocka_unit_test(a_future_outlives_its_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
