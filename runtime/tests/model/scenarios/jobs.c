/* Jobs, activities, fibers' waits and shutdown on whole pools. */
#include "scenarios/scenario.h"

#include <unistd.h>

static heist_status launch(heist_pool *pool, heist_job *job, void *arg, heist_future **future)
{
    if (by_chance())
        return heist_submit(pool, job, arg, future);
    return heist_start(pool, job, arg, &(heist_start_options){.compact = by_chance()}, future);
}

static int64_t bump(heist_ctx *heist, void *count)
{
    (void)heist;
    return ++*(int *)count;
}

SCENARIO(job_reaches_workers_going_to_sleep)
{
    heist_pool *pool = pool_of(any_scheduler(), 1 + by_chance());
    int count = 0;
    for (int round = 1; round <= 2; round++) {
        heist_future *future;
        int64_t result;
        CHECK_OK(launch(pool, bump, &count, &future));
        while (heist_future_wait_until(future, &result, soon_or_never()) != HEIST_OK)
            ;
        CHECK(result == round && count == round);
        heist_future_release(future);
    }
    CHECK_OK(heist_pool_destroy(pool));
}

SCENARIO(job_is_run_or_cancelled)
{
    heist_pool *pool = pool_of(any_scheduler(), 1);
    int count = 0;
    heist_future *future;
    CHECK_OK(launch(pool, bump, &count, &future));
    bool cancelled = heist_future_cancel(future) == HEIST_OK;
    if (by_chance())
        CHECK(heist_future_wait(future, NULL) == (cancelled ? HEIST_CANCELLED : HEIST_OK));
    heist_future_release(future);
    CHECK_OK(heist_pool_destroy(pool));
    CHECK(count == !cancelled);
}

typedef struct chain {
    heist_pool *pool;
    int count, expected;
} chain;

static int64_t launch_another(heist_ctx *heist, void *count)
{
    CHECK_OK(launch(heist_pool_of(heist), bump, count, NULL));
    return 0;
}

static void launch_from_outside(void *arg)
{
    chain *c = arg;
    heist_status status = launch(c->pool, launch_another, &c->count, NULL);
    CHECK(status == HEIST_OK || status == HEIST_CLOSED);
    c->expected = status == HEIST_OK;
}

static void drain(void *arg)
{
    chain *c = arg;
    while (heist_pool_shutdown(c->pool, HEIST_DRAIN, soon_or_never()) != HEIST_OK)
        ;
    CHECK(c->count <= 1); /* a race, if anything is still running */
}

SCENARIO(drain_waits_for_all_that_was_admitted)
{
    chain c = {.pool = pool_of(any_scheduler(), 1 + by_chance())};
    side_by_side(launch_from_outside, drain, NULL, &c);
    CHECK(c.count == c.expected);
    CHECK_OK(heist_pool_destroy(c.pool));
}

static int64_t wait_to_be_cancelled(heist_ctx *heist, void *latch)
{
    (void)heist;
    CHECK((by_chance() ? heist_latch_wait(latch) : heist_sleep(HEIST_NEVER)) == HEIST_CANCELLED);
    return 0;
}

SCENARIO(cancel_ends_every_wait)
{
    heist_pool *pool = pool_of(any_scheduler(), 1 + by_chance());
    heist_latch *never = latch_of(1);
    for (int i = 0; i < 2; i++)
        CHECK_OK(launch(pool, wait_to_be_cancelled, never, NULL));
    if (by_chance())
        CHECK_OK(heist_sleep_until(soon()));
    CHECK_OK(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER));
    CHECK_OK(heist_pool_destroy(pool));
    heist_latch_destroy(never);
}

typedef struct message {
    heist_latch *latch;
    int text;
} message;

static int64_t await_message(heist_ctx *heist, void *arg)
{
    (void)heist;
    message *m = arg;
    while (heist_latch_wait_until(m->latch, soon_or_never()) != HEIST_OK)
        ;
    CHECK(m->text == 1);
    return 0;
}

static void send_message(void *arg)
{
    ((message *)arg)->text = 1;
    heist_latch_count_down(((message *)arg)->latch, 1);
}

/* The pool is freed while the waker may still be in the inbox. */
SCENARIO(fibers_are_woken_from_outside)
{
    heist_pool *pool = pool_of(HEIST_FIBERS, 1 + by_chance());
    message m = {.latch = latch_of(1)};
    for (int i = 0; i < 2; i++)
        CHECK_OK(launch(pool, await_message, &m, NULL));
    model_thread_handle *sender = model_spawn(send_message, &m);
    CHECK_OK(heist_pool_destroy(pool));
    model_join(sender);
    heist_latch_destroy(m.latch);
}

static int64_t sleep_and_send(heist_ctx *heist, void *arg)
{
    (void)heist;
    heist_time until = soon();
    CHECK_OK(heist_sleep_until(until));
    CHECK(heist_now() >= until);
    send_message(arg);
    return 0;
}

/* Nothing but a timer can wake the pool, which is draining meanwhile. */
SCENARIO(timers_wake_sleeping_workers)
{
    heist_pool *pool = pool_of(by_chance() ? HEIST_FIBERS : any_scheduler(), 1 + by_chance());
    message m = {.latch = latch_of(1)};
    CHECK_OK(launch(pool, sleep_and_send, &m, NULL));
    CHECK_OK(launch(pool, await_message, &m, NULL));
    CHECK_OK(heist_pool_destroy(pool));
    heist_latch_destroy(m.latch);
}

static int64_t await_input(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    CHECK_OK(heist_wait_readable(STDIN_FILENO, HEIST_NEVER));
    return 0;
}

SCENARIO(polling_worker_hears_its_bell)
{
    heist_pool *pool = pool_of(HEIST_FIBERS, 1);
    int count = 0;
    CHECK_OK(launch(pool, await_input, NULL, NULL));
    CHECK_OK(heist_invoke(pool, bump, &count, NULL));
    model_make_readable();
    CHECK_OK(heist_pool_destroy(pool));
}

static int64_t raise_flag(heist_ctx *heist, void *flag)
{
    (void)heist;
    atomic_store_explicit((_Atomic(int) *)flag, 1, memory_order_relaxed);
    return 0;
}

/* Holds its worker without parking, as a long computation does. */
static int64_t compute_until_flag(heist_ctx *heist, void *flag)
{
    (void)heist;
    while (!atomic_load_explicit((_Atomic(int) *)flag, memory_order_relaxed))
        model_yield();
    return 0;
}

SCENARIO(activity_passes_a_busy_worker)
{
    heist_pool *pool = pool_of(HEIST_FIBERS, 2);
    _Atomic(int) flag = 0;
    heist_future *future;
    CHECK_OK(launch(pool, compute_until_flag, &flag, NULL));
    CHECK_OK(heist_start(pool, raise_flag, &flag, NULL, &future));
    CHECK_OK(heist_future_wait(future, NULL));
    heist_future_release(future);
    CHECK_OK(heist_pool_destroy(pool));
}
