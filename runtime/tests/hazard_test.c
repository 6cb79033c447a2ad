/* What a process can do to a pool: fork, signals, stack limits, overflows and other faults.
 * Cases that end or change the process run in a fresh copy of this program. */
#include "conformance.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    OWN_HANDLER_RAN = 42
};

static const char *program;

/* ---- The scenes that the copy plays ---- */

static int recurse(int depth)
{
    volatile char frame[256];
    frame[0] = (char)depth;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static int64_t recurse_for_ever(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return recurse(INT32_MAX);
}

/* Larger than the stack and its guard together, so that its far end lies beyond the guard. */
static int64_t make_one_large_frame(heist_ctx *heist, void *arg)
{
    char frame[3 << 20];
    frame[0] = (char)heist_worker_index(heist);
    __asm__ volatile("" : : "r"(frame), "r"(arg) : "memory");
    return frame[0];
}

static int64_t recurse_for_megabytes(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return recurse(40000);
}

static int64_t touch_forbidden_page(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void own_handler(int number)
{
    _exit(number == SIGSEGV ? OWN_HANDLER_RAN : 1);
}

static int play(const char *scene, heist_scheduler scheduler, const char *verb)
{
    bool deep = strcmp(scene, "deep") == 0;
    heist_job *job = deep                            ? recurse_for_megabytes
                     : strcmp(scene, "endless") == 0 ? recurse_for_ever
                     : strcmp(scene, "frame") == 0   ? make_one_large_frame
                                                     : touch_forbidden_page;
    signal(SIGSEGV, strcmp(scene, "handled") == 0 ? own_handler : SIG_DFL);
    heist_pool *pool;
    REQUIRE_OK(heist_pool_create(&pool, &(heist_pool_options){.scheduler = scheduler,
                                                              .workers = 2,
                                                              .stack_size = deep ? 0 : 1 << 20}));
    result_of(strcmp(verb, "submit") == 0 ? submitted(pool, job, NULL)
                                          : started(pool, job, NULL, strcmp(verb, "compact") == 0));
    return (int)heist_pool_destroy(pool);
}

/* ---- The tests ---- */

typedef struct ending {
    int status;
    bool reported_overflow;
} ending;

/* A `stack_limit` of 0 leaves it alone. It takes effect only across an exec. */
static ending watch(const char *scene, heist_scheduler scheduler, const char *verb,
                    rlim_t stack_limit)
{
    int errors[2];
    REQUIRE(pipe(errors) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(errors[1], STDERR_FILENO);
        alarm(TIME_OUT_SECONDS);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        if (!stack_limit)
            _exit(play(scene, scheduler, verb));
        struct rlimit limit;
        getrlimit(RLIMIT_STACK, &limit);
        limit.rlim_cur = stack_limit < limit.rlim_max ? stack_limit : limit.rlim_max;
        setrlimit(RLIMIT_STACK, &limit);
        execl(program, program, scene, (char[]){(char)('0' + scheduler), 0}, verb, NULL);
        _exit(127);
    }
    close(errors[1]);
    char text[256] = "";
    ending end = {.reported_overflow = read(errors[0], text, sizeof text - 1) > 0 &&
                                       strstr(text, "heist: stack overflow")};
    REQUIRE(waitpid(child, &end.status, 0) == child);
    close(errors[0]);
    return end;
}

static void an_overflow_ends_in_a_message(void **state)
{
    static const char *const verbs[] = {"submit", "start", "compact"};
    (void)state;
    if (HEIST_TSAN)
        skip(); /* it enlarges stacks, and its own record of the calls overflows first */
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        for (int i = 0; i < 6; i++) {
            ending end = watch(i < 3 ? "endless" : "frame", scheduler, verbs[i % 3], 0);
            if (!end.reported_overflow || !WIFSIGNALED(end.status))
                fail_msg("case %d under %s", i, heist_scheduler_name(scheduler));
        }
    }
}

static void other_faults_go_where_they_went_before(void **state)
{
    (void)state;
    ending unhandled = watch("unhandled", HEIST_FIBERS, "start", 0);
    assert_false(unhandled.reported_overflow);
    assert_true(WIFSIGNALED(unhandled.status) && WTERMSIG(unhandled.status) == SIGSEGV);
    ending handled = watch("handled", HEIST_STEALING, "submit", 0);
    assert_true(WIFEXITED(handled.status) && WEXITSTATUS(handled.status) == OWN_HANDLER_RAN);
}

static void tasks_have_their_stack_whatever_the_limit(void **state)
{
    (void)state;
    if (HEIST_TSAN || getenv("HEIST_TESTS_EMULATED"))
        skip(); /* TSan sets its own limit, and an emulated program cannot exec itself */
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        assert_int_equal(watch("deep", scheduler, "submit", 96 << 10).status, 0);
        assert_int_equal(watch("deep", scheduler, "submit", RLIM_INFINITY).status, 0);
    }
}

static int64_t hold_worker(heist_ctx *heist, void *arg)
{
    (void)heist;
    hold_until(arg, 1);
    return 0;
}

static void after_fork_the_child_gets_an_error(heist_pool *pool)
{
    atomic_int released = 0;
    heist_future *unfinished = submitted(pool, hold_worker, &released);
    pid_t child = fork();
    if (child == 0) {
        alarm(TIME_OUT_SECONDS);
        REQUIRE(heist_invoke(pool, hold_worker, &released, NULL) == HEIST_WRONG_PROCESS);
        REQUIRE(heist_start(pool, hold_worker, &released, NULL, NULL) == HEIST_WRONG_PROCESS);
        REQUIRE(heist_future_wait(unfinished, NULL) == HEIST_WRONG_PROCESS);
        REQUIRE(heist_pool_destroy(pool) == HEIST_WRONG_PROCESS);
        raise(SIGKILL); /* an exit would have a sanitizer report the parent's threads */
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
            WTERMSIG(status) == SIGKILL);
    released = 1;
    result_of(unfinished);
}

static void ignore(int number)
{
    (void)number;
}

typedef struct target {
    pthread_t thread;
    atomic_int ready;
    int pipe_ends[2];
} target;

static int64_t wait_in_three_ways(heist_ctx *heist, void *arg)
{
    (void)heist;
    target *self = arg;
    self->thread = pthread_self();
    self->ready = 1;
    heist_latch *never;
    REQUIRE_OK(heist_latch_create(&never, 1));
    heist_time start = heist_now(), step = 3 * HEIST_MILLISECOND;
    REQUIRE(heist_sleep_until(start + step) == HEIST_OK && heist_now() >= start + step);
    REQUIRE(heist_latch_wait_until(never, start + 2 * step) == HEIST_TIMED_OUT);
    REQUIRE(heist_now() >= start + 2 * step);
    REQUIRE(heist_wait_readable(self->pipe_ends[0], start + 3 * step) == HEIST_TIMED_OUT);
    heist_latch_destroy(never);
    return heist_now() >= start + 3 * step;
}

static void signals_do_not_cut_waits_short(heist_pool *pool)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    target victim = {.ready = 0};
    REQUIRE(pipe(victim.pipe_ends) == 0);
    heist_future *future = submitted(pool, wait_in_three_ways, &victim);
    hold_until(&victim.ready, 1);
    for (; heist_future_poll(future, NULL) == HEIST_BUSY; usleep(200))
        pthread_kill(victim.thread, SIGUSR1);
    REQUIRE(result_of(future));
    close(victim.pipe_ends[0]);
    close(victim.pipe_ends[1]);
}

/* A test may not set the wall clock, so this shows that deadlines are on the clock that nobody
 * can set. The waits above then show that the kernel reads them on that same clock. */
static void deadlines_are_on_the_monotonic_clock(void **state)
{
    (void)state;
    heist_time before = heist_now();
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    assert_in_range(now.tv_sec * HEIST_SECOND + now.tv_nsec, before, heist_now());
    assert_true(heist_after(HEIST_NEVER - 1) == HEIST_NEVER);
}

int main(int count, char **words)
{
    program = words[0];
    if (count == 4)
        return play(words[1], (heist_scheduler)(words[2][0] - '0'), words[3]);
    /* The scenes come first: this process must not have made a pool when they are forked. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overflow_ends_in_a_message),
        cmocka_unit_test(other_faults_go_where_they_went_before),
        cmocka_unit_test(tasks_have_their_stack_whatever_the_limit),
        PROMISE(after_fork_the_child_gets_an_error),
        PROMISE(signals_do_not_cut_waits_short),
        cmocka_unit_test(deadlines_are_on_the_monotonic_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
