/* The conformance suite's frame: each promise is a function of a pool, and is held against every
 * scheduler at 1, 2, 3 and 16 workers, under a time-out. */
#ifndef HEIST_TESTS_CONFORMANCE_H
#define HEIST_TESTS_CONFORMANCE_H

#include "os/sanitizers.h"

#include <heist/heist.h>

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* Sanitizers make tasks, and above all fibers, many times dearer. */
#define SCALED(count) (HEIST_TSAN ? (count) / 50 + 1 : HEIST_ASAN ? (count) / 5 + 1 : (count))

#define TIME_OUT_SECONDS 120

static char current_case[96];

/* cmocka's assertions jump back to the test's thread, so tasks use this one. */
#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
#define REQUIRE_OK(call) REQUIRE((call) == HEIST_OK)

static inline _Noreturn void broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: %s is false %s", file, line, condition, current_case);
    abort();
}

static inline void on_time_out(int number)
{
    static const char text[] = "timed out ";
    (void)number;
    _exit(write(STDERR_FILENO, text, sizeof text - 1) < 0 ||
                  write(STDERR_FILENO, current_case, strlen(current_case)) < 0
              ? 2
              : 1);
}

static inline heist_pool *open_pool(heist_scheduler scheduler, unsigned workers)
{
    snprintf(current_case, sizeof current_case, "under %s with %u workers\n",
             heist_scheduler_name(scheduler), workers);
    signal(SIGALRM, on_time_out);
    alarm(TIME_OUT_SECONDS);
    heist_pool *pool;
    REQUIRE_OK(heist_pool_create(
        &pool, &(heist_pool_options){.scheduler = scheduler, .workers = workers}));
    return pool;
}

typedef struct promise {
    void (*check)(heist_pool *pool);
} promise;

static inline void on_every_pool(void **state)
{
    static const unsigned worker_counts[] = {1, 2, 3, 16};
    const promise *held = *state;
    for (int scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        for (int i = 0; i < (scheduler == HEIST_SERIAL ? 1 : 4); i++) {
            heist_pool *pool = open_pool((heist_scheduler)scheduler, worker_counts[i]);
            held->check(pool);
            REQUIRE_OK(heist_pool_destroy(pool));
        }
    }
}

#define PROMISE(function)                                                          \
    {                                                                              \
        .name = #function, .test_func = on_every_pool, .initial_state = &(promise) \
        {                                                                          \
            function                                                               \
        }                                                                          \
    }

static inline int64_t result_of(heist_future *future)
{
    int64_t result = 0;
    REQUIRE_OK(heist_future_wait(future, &result));
    heist_future_release(future);
    return result;
}

static inline int64_t invoked(heist_pool *pool, heist_job *job, void *arg)
{
    int64_t result = 0;
    REQUIRE_OK(heist_invoke(pool, job, arg, &result));
    return result;
}

static inline heist_future *submitted(heist_pool *pool, heist_job *job, void *arg)
{
    heist_future *future;
    REQUIRE_OK(heist_submit(pool, job, arg, &future));
    return future;
}

static inline heist_future *started(heist_pool *pool, heist_job *job, void *arg, bool compact)
{
    heist_future *future;
    REQUIRE_OK(heist_start(pool, job, arg, &(heist_start_options){.compact = compact}, &future));
    return future;
}

/* Holds the thread, also under `fibers`, until `count` has reached `target`. */
static inline void hold_until(atomic_int *count, int target)
{
    while (atomic_load(count) < target)
        usleep(100);
}

static inline heist_counters counters_of(heist_pool *pool)
{
    heist_counters sum = {0}, one;
    for (unsigned i = 0; i < heist_pool_workers(pool); i++) {
        REQUIRE_OK(heist_pool_counters(pool, i, &one));
        sum.tasks_recorded += one.tasks_recorded;
        sum.steals += one.steals;
        sum.sleeps += one.sleeps;
        sum.fiber_switches += one.fiber_switches;
        sum.busy += one.busy;
        sum.asleep += one.asleep;
        sum.blocked += one.blocked;
    }
    return sum;
}

#endif
