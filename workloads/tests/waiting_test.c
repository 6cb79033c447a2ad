#include "workloads/tests/check.h"

#include <string.h>

static void sleepers_hold_a_pools_workers_and_wake_no_earlier_than_asked(void **state)
{
    (void)state;
    check_everywhere(&sleepers_workload, (trial_settings){.params = "sleep=100us"}, "4950");
    trial_settings settings = {.size = 8, .threads = 2, .params = "sleep=5ms"};
    heist_trial *trial = check_run(&sleepers_workload, settings, HEIST_STEALING);
    assert_true(heist_trial_seconds(trial) >= 0.020);
    assert_true(check_metric(trial, "lateness_p50_seconds") >= 0);
    assert_true(check_metric(trial, "lateness_p99_seconds") >=
                check_metric(trial, "lateness_p50_seconds"));
    trial_free(trial);
}

static void parked_activities_all_meet_whatever_their_stacks(void **state)
{
    (void)state;
    check_everywhere(&parked_workload, (trial_settings){.size = 10, .params = "sleep=1ms"}, "10");
    trial_settings settings = {.size = 40, .threads = 2, .params = "sleep=1ms stack=compact"};
    check_everywhere(&parked_workload, settings, "40");
    settings = (trial_settings){.size = 500, .params = "sleep=1ms"};
    heist_trial *trial = check_run(&parked_workload, settings, HEIST_FIBERS);
    assert_true(check_metric(trial, "address_bytes_each") >= 32768);
    assert_true(check_metric(trial, "bytes_each") > 0);
    assert_true(check_metric(trial, "beyond_sleep_seconds") >= 0);
    trial_free(trial);
}

static void sources_are_counted_by_their_access(void **state)
{
    (void)state;
    trial_settings settings = {.size = 1000, .threads = 2, .params = "delay=0"};
    heist_trial *trial = check_run(&source_check_workload, settings, HEIST_FIBERS);
    assert_string_equal(trial_answer(trial), "790 104 106");
    trial_free(trial);
    settings =
        (trial_settings){.size = 17, .threshold = 1, .params = "connections=3 seed=7 delay=100us"};
    check_everywhere(&source_check_workload, settings, NULL);
}

static void the_counting_workloads_count_to_any_size(void **state)
{
    (void)state;
    check_everywhere(&spawn_workload, (trial_settings){.size = 31, .threads = 2}, "31");
    check_everywhere(&yield_workload, (trial_settings){.size = 333, .threads = 1}, "333");
    check_everywhere(&pingpong_workload, (trial_settings){.size = 101}, "101");
    check_everywhere(&submit_workload, (trial_settings){.size = 101}, "101");
    heist_trial *trial = check_run(&spawn_workload, (trial_settings){.size = 2001}, HEIST_FIBERS);
    assert_string_equal(trial_answer(trial), "2001");
    trial_free(trial);
}

static void submit_keeps_its_gap(void **state)
{
    (void)state;
    trial_settings settings = {.size = 5, .params = "gap=2ms"};
    heist_trial *trial = check_run(&submit_workload, settings, HEIST_STEALING);
    assert_true(heist_trial_seconds(trial) >= 0.010);
    assert_true(check_metric(trial, "latency_p50_seconds") > 0);
    trial_free(trial);
}

static void work_that_cannot_start_fails_the_run_with_the_reason(void **state)
{
    (void)state;
    const heist_workload *const workloads[] = {&sleepers_workload, &parked_workload,
                                               &yield_workload,    &pingpong_workload,
                                               &submit_workload,   &queue_fast_workload};
    heist_pool *pool;
    assert_int_equal(heist_pool_create(&pool, NULL), HEIST_OK);
    assert_int_equal(heist_pool_shutdown(pool, HEIST_DRAIN, HEIST_NEVER), HEIST_OK);
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        heist_trial *trial = trial_new(workloads[i], &(trial_settings){.size = 10});
        trial_setup(trial);
        trial_reset(trial, pool);
        trial_run(trial, pool, 1);
        assert_int_equal(trial_status_of(trial), TRIAL_FAILED);
        assert_non_null(strstr(trial_message(trial), heist_status_text(HEIST_CLOSED)));
        trial_free(trial);
    }
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_hold_a_pools_workers_and_wake_no_earlier_than_asked),
        cmocka_unit_test(parked_activities_all_meet_whatever_their_stacks),
        cmocka_unit_test(sources_are_counted_by_their_access),
        cmocka_unit_test(the_counting_workloads_count_to_any_size),
        cmocka_unit_test(submit_keeps_its_gap),
        cmocka_unit_test(work_that_cannot_start_fails_the_run_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
