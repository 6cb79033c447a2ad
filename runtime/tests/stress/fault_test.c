/* Refuses each request for a resource in turn. The caller gets an error that names the cause, or
 * the runtime makes do; nothing leaks; and the pool goes on. */
#include "conformance.h"
#include "os/process.h"
#include "program.h"
#include "resources.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/syscall.h>

enum {
    SHORTAGE = 40, /* refusals in a row, which defeat a retry */
    FOREVER = INT_MAX
};

static unsigned long shortages;

/* Runs `attempt` with the first request refused, then the second, until it makes no more. */
static void refuse_each(resource kind, void (*attempt)(heist_scheduler), heist_scheduler scheduler)
{
    for (long refused = 1; refused <= SHORTAGE; refused *= SHORTAGE) {
        long granted = 0;
        for (bool met = true; met; granted++) {
            holdings before = resources_held();
            resources_refuse(kind, granted, refused);
            attempt(scheduler);
            met = resources_relent();
            shortages += met;
            REQUIRE(resources_are_back(before));
        }
        assert_true(granted > 1);
    }
}

static uint64_t program_seed;

static void run_a_program(heist_scheduler scheduler)
{
    program_run((program_plan){.seed = program_seed,
                               .tasks = HEIST_TSAN ? 12 : 40,
                               .calm = 2,
                               .scheduler = scheduler,
                               .workers = 1 + (unsigned)(program_seed % 2),
                               .ending = (program_ending)(program_seed / 2 % ENDING_COUNT),
                               .with_faults = true});
}

static void programs_survive_each_refusal(void **state)
{
    (void)state;
    for (uint64_t left = setting("HEIST_FAULT_PROGRAMS", affordable(SCALED(3))); left; left--) {
        program_seed++;
        for (int scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
            refuse_each(MEMORY, run_a_program, (heist_scheduler)scheduler);
            refuse_each(THREAD, run_a_program, (heist_scheduler)scheduler);
        }
        refuse_each(MAPPING, run_a_program, HEIST_FIBERS);
        for (int old = 1; old >= 0; old--) {
            resources_act_as_old_kernel(old);
            refuse_each(GUARD, run_a_program, HEIST_FIBERS);
        }
    }
    print_message("%lu shortages in all\n", shortages);
}

static bool has_memory(heist_status status)
{
    REQUIRE(status == HEIST_OK || status == HEIST_NO_MEMORY || status == HEIST_NO_STACK);
    return status == HEIST_OK;
}

static void create_a_pinned_pool(heist_scheduler scheduler)
{
    heist_pool *pool;
    heist_pool_options options = {.scheduler = scheduler, .workers = 3, .pin = true};
    bool created = has_memory(heist_pool_create(&pool, &options));
    REQUIRE(created == (pool != NULL));
    REQUIRE_OK(heist_pool_destroy(pool));
}

/* Past their first sizes, and back. Each must give back exactly what it accepted. */
static void fill_the_growing_queues(heist_scheduler unused)
{
    (void)unused;
    heist_deque *deque;
    heist_delay_queue *delayed;
    heist_rate_queue *limited;
    bool made = has_memory(heist_deque_create(&deque, HEIST_UNBOUNDED));
    made &= has_memory(heist_delay_queue_create(&delayed, HEIST_UNBOUNDED));
    made &= has_memory(heist_rate_queue_create(&limited, HEIST_UNBOUNDED, 5000, HEIST_SECOND));
    intptr_t sum = 0;
    for (intptr_t i = 1; made && i <= 1100; i++) {
        sum += i * has_memory(heist_deque_put(deque, HEIST_BACK, (void *)i));
        sum += i * has_memory(heist_delay_queue_put(delayed, (void *)i, i % 7, NULL));
        sum += i * has_memory(heist_rate_queue_put(limited, (void *)i));
    }
    void *item;
    while (made && heist_deque_try_take(deque, HEIST_FRONT, &item) == HEIST_OK)
        sum -= (intptr_t)item;
    while (made && heist_delay_queue_try_take(delayed, &item) == HEIST_OK)
        sum -= (intptr_t)item;
    while (made && heist_rate_queue_length(limited))
        if (has_memory(heist_rate_queue_take(limited, &item)))
            sum -= (intptr_t)item;
    REQUIRE(sum == 0);
    heist_deque_destroy(deque);
    heist_delay_queue_destroy(delayed);
    heist_rate_queue_destroy(limited);
}

static void add_indices(heist_ctx *heist, int64_t begin, int64_t end, void *partial, void *arg)
{
    (void)heist, (void)arg;
    while (begin < end)
        *(int64_t *)partial += begin++;
}

static void add_partials(void *left, const void *right, void *arg)
{
    (void)arg;
    *(int64_t *)left += *(const int64_t *)right;
}

static int64_t reduce_on_the_heap(heist_ctx *heist, void *arg)
{
    int64_t large[64];
    heist_reducer reducer = {.size = sizeof large, .fold = add_indices, .combine = add_partials};
    REQUIRE_OK(heist_parallel_reduce(heist, 0, 8, 1, &reducer, arg, large));
    return large[0];
}

HEIST_TASK(int, twice, int, n)
{
    return 2 * n;
}

/* More than the deque's first size. */
HEIST_TASK(int, fork_many, int, unused)
{
    enum {
        FORKS = 300
    };
    HEIST_HANDLE(twice) handles[FORKS];
    for (int i = 0; i < FORKS; i++)
        HEIST_FORK_INTO(handles[i], twice, i);
    for (int i = 0; i < FORKS; i++)
        REQUIRE(HEIST_JOIN(handles[i]) == 2 * i);
    return unused;
}

static void ignore_item(heist_ctx *heist, void *item, size_t consumer, void *arg)
{
    (void)heist, (void)item, (void)consumer, (void)arg;
}

static void use_the_other_calls(heist_scheduler scheduler)
{
    heist_pool *pool;
    if (!has_memory(
            heist_pool_create(&pool, &(heist_pool_options){.scheduler = scheduler, .workers = 1})))
        return;
    int result = 0;
    REQUIRE(!has_memory(HEIST_INVOKE(pool, &result, fork_many, 7)) || result == 7);
    heist_call calls[2] = {{.job = reduce_on_the_heap}, {.job = reduce_on_the_heap}};
    has_memory(heist_invoke_all(pool, calls, 2));
    for (int i = 0; i < 2; i++)
        REQUIRE(!has_memory(calls[i].status) || calls[i].result == 28);
    heist_queue *queue;
    heist_consumers *consumers = NULL;
    if (has_memory(heist_queue_create(&queue, 1))) {
        has_memory(heist_consumers_start(pool, heist_queue_source(queue), 2, ignore_item, NULL,
                                         NULL, &consumers));
        heist_queue_close(queue);
    }
    heist_consumers_destroy(consumers);
    heist_queue_destroy(queue);
    REQUIRE_OK(heist_pool_destroy(pool));
}

static void every_call_survives_each_failed_allocation(void **state)
{
    (void)state;
    alarm(TIME_OUT_SECONDS);
    refuse_each(MEMORY, create_a_pinned_pool, HEIST_STEALING);
    refuse_each(MEMORY, fill_the_growing_queues, HEIST_SERIAL);
    for (int scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++)
        refuse_each(MEMORY, use_the_other_calls, (heist_scheduler)scheduler);
}

/* The wait fails with the cause, and works once the shortage is over. */
static int64_t wait_on_a_pipe(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    for (heist_status status; (status = heist_wait_writable(ends[1], HEIST_NEVER)) != HEIST_OK;)
        REQUIRE(status == HEIST_NO_MEMORY ||
                (status == HEIST_SYSTEM && (errno == EMFILE || errno == ENOSPC)));
    return close(ends[0]) + close(ends[1]);
}

static void wait_in_a_fiber(heist_scheduler scheduler)
{
    heist_pool *pool;
    if (has_memory(
            heist_pool_create(&pool, &(heist_pool_options){.scheduler = scheduler, .workers = 1})))
        has_memory(heist_invoke(pool, wait_on_a_pipe, NULL, NULL));
    REQUIRE_OK(heist_pool_destroy(pool));
}

static void descriptor_waits_survive_each_refusal(void **state)
{
    (void)state;
    alarm(TIME_OUT_SECONDS);
    refuse_each(DESCRIPTOR, wait_in_a_fiber, HEIST_FIBERS);
    refuse_each(MEMORY, wait_in_a_fiber, HEIST_FIBERS);
    for (long granted = 0; granted < 8; granted++) {
        resources_refuse(DESCRIPTOR, granted, FOREVER);
        assert_true(heist_usable_cores(NULL) >= 1);
    }
    resources_relent();
}

/* Has the kernel try to read the byte below the stack. */
static int64_t check_guard_and_wait(heist_ctx *heist, void *latch)
{
    (void)heist;
    REQUIRE(syscall(SYS_faccessat, AT_FDCWD, heist_current_guard.high - 1, F_OK) != 0 &&
            errno == EFAULT);
    return heist_latch_wait(latch);
}

static void start_until_refused(long guards)
{
    holdings before = resources_held();
    heist_pool *pool = open_pool(HEIST_FIBERS, 1);
    heist_latch *latch;
    REQUIRE_OK(heist_latch_create(&latch, 1));
    long mapped_when_new = resources_held().mapped_bytes;
    resources_act_as_old_kernel(true);
    resources_refuse(GUARD, guards, FOREVER);
    heist_status status;
    long started_count = 0;
    while ((status = heist_start(pool, check_guard_and_wait, latch, NULL, NULL)) == HEIST_OK)
        started_count++;
    heist_latch_count_down(latch, 1);
    REQUIRE(status == HEIST_NO_STACK && strstr(heist_status_text(status), "vm.max_map_count"));
    REQUIRE(started_count > 0 && started_count <= guards);
    heist_future *future;
    while (heist_start(pool, check_guard_and_wait, latch, NULL, &future) != HEIST_OK)
        heist_yield(); /* until one of them has given its stack back */
    REQUIRE(result_of(future) == HEIST_OK);
    REQUIRE(invoked(pool, check_guard_and_wait, latch) == HEIST_OK);
    while (resources_held().mapped_bytes > mapped_when_new)
        usleep(20000); /* until the idle pool has given the mappings back */
    REQUIRE_OK(heist_pool_destroy(pool));
    resources_relent();
    resources_act_as_old_kernel(false);
    heist_latch_destroy(latch);
    REQUIRE(resources_are_back(before));
}

static void an_old_kernels_mapping_limit_is_an_error_not_a_missing_guard(void **state)
{
    (void)state;
    start_until_refused(100);
    /* The kernel's own limit too, where it is the usual one and nothing else needs mappings. */
    char limit[16] = "";
    FILE *file = fopen("/proc/sys/vm/max_map_count", "r");
    bool usual = file && fgets(limit, sizeof limit, file) && !strcmp(limit, "65530\n");
    if (file)
        fclose(file);
    if (usual && HEIST_ASAN + HEIST_TSAN == 0 && !getenv("HEIST_TESTS_EMULATED"))
        start_until_refused(65530);
}

static int64_t do_nothing(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return 0;
}

static int64_t start_one(heist_ctx *heist, void *arg)
{
    return result_of(started(heist_pool_of(heist), do_nothing, arg, false));
}

/* The worker takes a batch of the free stacks, of which it uses one. */
static void an_idle_worker_keeps_no_claim_on_free_stacks(void **state)
{
    (void)state;
    heist_pool *pool = open_pool(HEIST_FIBERS, 1);
    heist_latch *latch;
    REQUIRE_OK(heist_latch_create(&latch, 1));
    heist_future *crowd[40];
    for (int i = 0; i < 40; i++)
        crowd[i] = started(pool, check_guard_and_wait, latch, false);
    REQUIRE_OK(heist_sleep(HEIST_MILLISECOND));
    heist_latch_count_down(latch, 1);
    for (int i = 0; i < 40; i++)
        result_of(crowd[i]);
    invoked(pool, start_one, NULL);
    resources_refuse(MAPPING, 0, FOREVER);
    while (heist_start(pool, do_nothing, NULL, NULL, NULL) != HEIST_OK)
        heist_yield();
    REQUIRE_OK(heist_pool_destroy(pool));
    resources_relent();
    heist_latch_destroy(latch);
}

static int64_t open_the_latch(heist_ctx *heist, void *latch)
{
    (void)heist;
    REQUIRE_OK(heist_sleep(HEIST_MILLISECOND));
    heist_latch_count_down(latch, 1);
    return 0;
}

static int64_t wait_for_a_fiber(heist_ctx *heist, void *latch)
{
    REQUIRE_OK(heist_start(heist_pool_of(heist), open_the_latch, latch,
                           &(heist_start_options){.compact = true}, NULL));
    return heist_latch_wait(latch);
}

static void work_without_a_stack_does_not_hold_up_the_fibers_it_waits_for(void **state)
{
    (void)state;
    heist_pool *pool = open_pool(HEIST_FIBERS, 1);
    heist_latch *latch;
    REQUIRE_OK(heist_latch_create(&latch, 1));
    resources_refuse(MAPPING, 0, FOREVER);
    for (int i = 0; i < 3; i++)
        REQUIRE_OK(heist_submit(pool, wait_for_a_fiber, latch, NULL));
    REQUIRE_OK(heist_pool_destroy(pool));
    assert_true(resources_relent());
    assert_int_equal(heist_latch_count(latch), 0);
    heist_latch_destroy(latch);
}

static void a_future_reports_that_even_the_reserve_stack_is_taken(void **state)
{
    (void)state;
    heist_pool *pool = open_pool(HEIST_FIBERS, 1);
    heist_latch *latch;
    REQUIRE_OK(heist_latch_create(&latch, 1));
    resources_refuse(MAPPING, 0, FOREVER);
    heist_future *on_the_reserve = submitted(pool, check_guard_and_wait, latch);
    assert_int_equal(heist_invoke(pool, do_nothing, NULL, NULL), HEIST_NO_STACK);
    heist_latch_count_down(latch, 1);
    REQUIRE(result_of(on_the_reserve) == HEIST_OK);
    REQUIRE_OK(heist_pool_destroy(pool));
    assert_true(resources_relent());
    heist_latch_destroy(latch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_survives_each_failed_allocation),
        cmocka_unit_test(descriptor_waits_survive_each_refusal),
        cmocka_unit_test(an_old_kernels_mapping_limit_is_an_error_not_a_missing_guard),
        cmocka_unit_test(an_idle_worker_keeps_no_claim_on_free_stacks),
        cmocka_unit_test(work_without_a_stack_does_not_hold_up_the_fibers_it_waits_for),
        cmocka_unit_test(a_future_reports_that_even_the_reserve_stack_is_taken),
        cmocka_unit_test(programs_survive_each_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
