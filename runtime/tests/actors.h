/* Runs a test's parts in each place that may wait: the tests of the latch, mutex and queues.
 * It includes cmocka. */
#ifndef HEIST_TESTS_ACTORS_H
#define HEIST_TESTS_ACTORS_H

#include <heist/heist.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* cmocka's assertions work on the main thread alone, and the analyser cannot see them stop. */
#define REQUIRE(condition) require_at(condition, #condition, __FILE__, __LINE__)

static inline void require_at(bool holds, const char *text, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, text);
        abort();
    }
}

#define MOMENT (3 * HEIST_MILLISECOND)
#define HOUR (3600 * HEIST_SECOND)
#define ITEM(number) ((void *)(uintptr_t)(number))

/* `call` waits with `deadline`, which is in its scope, and must time out no earlier. */
#define REQUIRE_TIMES_OUT(call)                    \
    do {                                           \
        heist_time deadline = heist_after(MOMENT); \
        REQUIRE((call) == HEIST_TIMED_OUT);        \
        REQUIRE(heist_now() >= deadline);          \
    } while (0)

typedef enum place {
    ON_THREAD,
    IN_TASK,
    IN_FIBER,
    IN_COMPACT_FIBER,
    PLACE_COUNT
} place;

enum {
    MAX_ACTORS = 16
};

typedef void role(void *arg);

typedef struct actor {
    role *play;
    void *arg;
    pthread_t thread;
    heist_future *future;
} actor;

static struct {
    heist_pool *tasks, *fibers;
    actor actors[MAX_ACTORS];
    size_t count;
} stage;

/* Seeded by HEIST_TEST_SEED. For the main thread. */
static inline size_t random_below(size_t limit)
{
    return (size_t)lrand48() % limit;
}

static inline int open_stage(void **state)
{
    (void)state;
    const char *given = getenv("HEIST_TEST_SEED");
    long seed = given ? strtol(given, NULL, 10) : 1;
    print_message("HEIST_TEST_SEED=%ld\n", seed);
    srand48(seed);
    /* A task that waits holds its worker, so there is one for each. */
    heist_pool_options tasks = {.workers = MAX_ACTORS};
    heist_pool_options fibers = {.scheduler = HEIST_FIBERS, .workers = 2};
    return heist_pool_create(&stage.tasks, &tasks) || heist_pool_create(&stage.fibers, &fibers);
}

static inline int close_stage(void **state)
{
    (void)state;
    return heist_pool_destroy(stage.tasks) || heist_pool_destroy(stage.fibers);
}

static inline void *play_on_thread(void *arg)
{
    const actor *self = arg;
    self->play(self->arg);
    return NULL;
}

static inline int64_t play_as_job(heist_ctx *heist, void *arg)
{
    (void)heist;
    play_on_thread(arg);
    return 0;
}

static inline void act(place where, role *play, void *arg)
{
    REQUIRE(stage.count < MAX_ACTORS);
    actor *self = &stage.actors[stage.count++];
    *self = (actor){.play = play, .arg = arg};
    heist_start_options options = {.compact = where == IN_COMPACT_FIBER};
    if (where == ON_THREAD)
        REQUIRE(pthread_create(&self->thread, NULL, play_on_thread, self) == 0);
    else if (where == IN_TASK)
        REQUIRE(heist_submit(stage.tasks, play_as_job, self, &self->future) == HEIST_OK);
    else
        REQUIRE(heist_start(stage.fibers, play_as_job, self, &options, &self->future) == HEIST_OK);
}

static inline void act_anywhere(role *play, void *arg)
{
    act((place)random_below(PLACE_COUNT), play, arg);
}

static inline void act_everywhere(role *play, void *arg)
{
    for (place where = 0; where < PLACE_COUNT; where++)
        act(where, play, arg);
}

static inline void join_actors(void)
{
    while (stage.count) {
        const actor *last = &stage.actors[--stage.count];
        if (last->future)
            REQUIRE(heist_future_wait_until(last->future, NULL, heist_after(120 * HEIST_SECOND)) ==
                    HEIST_OK);
        else
            REQUIRE(pthread_join(last->thread, NULL) == 0);
        heist_future_release(last->future);
    }
}

static inline int64_t announce_and_play(heist_ctx *heist, void *arg)
{
    const actor *self = arg;
    heist_latch_count_down(self[1].arg, 1);
    return play_as_job(heist, arg);
}

/* Plays the role under each scheduler, as a job and as an activity, and cancels the pool while
 * it waits. */
static inline void cancel_during(role *play, void *arg)
{
    for (int way = 0; way < 2 * HEIST_SCHEDULER_COUNT; way++) {
        heist_pool *pool;
        heist_latch *begun;
        heist_pool_options options = {.scheduler = (heist_scheduler)(way / 2), .workers = 1};
        REQUIRE(heist_pool_create(&pool, &options) == HEIST_OK);
        REQUIRE(heist_latch_create(&begun, 1) == HEIST_OK);
        actor parts[] = {{.play = play, .arg = arg}, {.arg = begun}};
        REQUIRE((way % 2 ? heist_start(pool, announce_and_play, parts, NULL, NULL)
                         : heist_submit(pool, announce_and_play, parts, NULL)) == HEIST_OK);
        REQUIRE(heist_latch_wait(begun) == HEIST_OK);
        heist_sleep(MOMENT);
        REQUIRE(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER) == HEIST_OK);
        REQUIRE(heist_pool_destroy(pool) == HEIST_OK);
        heist_latch_destroy(begun);
    }
}

#endif
