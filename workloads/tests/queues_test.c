#include "workloads/support/flow.h"
#include "workloads/tests/check.h"

#include <stdio.h>

static const heist_workload *const patterns[] = {&queue_basic_workload, &queue_fast_workload,
                                                 &queue_ordered_workload, &queue_delay_workload,
                                                 &queue_rate_workload};
static const char *const quick[] = {"", "consumers=7", "producers=7", "spread=2ms consumers=2",
                                    "window=200us consumers=2"};

enum {
    PATTERN_COUNT = sizeof patterns / sizeof *patterns
};

static void every_pattern_delivers_everything_at_any_capacity(void **state)
{
    (void)state;
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        char params[80];
        snprintf(params, sizeof params, "%s capacity=1", quick[i]);
        check_everywhere(patterns[i], (trial_settings){.size = 3, .threads = 1, .params = params},
                         "6");
        snprintf(params, sizeof params, "%s capacity=%d", quick[i], (int)check_random(2, 200));
        trial_settings settings = {.size = check_random(100, 5000), .threads = 2, .params = params};
        check_everywhere(patterns[i], settings, NULL);
    }
}

static void every_pattern_has_its_metrics(void **state)
{
    (void)state;
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        trial_settings settings = {.size = 1000, .params = quick[i]};
        heist_trial *trial = check_run(patterns[i], settings, HEIST_FIBERS);
        assert_true(check_metric(trial, "items_per_second") > 0);
        assert_in_range((int)check_metric(trial, "backlog_max"), 1, 1000);
        assert_true(check_metric(trial, "latency_p50_seconds") > 0);
        assert_true(check_metric(trial, "latency_p99_seconds") <= heist_trial_seconds(trial));
        trial_free(trial);
    }
}

static void assert_lasts(const heist_workload *workload, const char *params, double seconds)
{
    trial_settings settings = {.size = 101, .params = params};
    heist_trial *trial = check_run(workload, settings, HEIST_FIBERS);
    assert_string_equal(trial_answer(trial), "5151");
    assert_true(heist_trial_seconds(trial) >= seconds);
    trial_free(trial);
}

static void gap_work_spread_and_window_take_their_time(void **state)
{
    (void)state;
    assert_lasts(&queue_basic_workload, "gap=100us", 0.010);
    assert_lasts(&queue_fast_workload, "work=200us", 0.005);
    assert_lasts(&queue_delay_workload, "spread=20ms", 0.015);
    assert_lasts(&queue_rate_workload, "limit=10 window=1ms", 0.010);
}

/* What a faulty queue delivers in place of items 5 and 6; 0 is nothing. */
static uintptr_t instead[2];

static heist_status put_faultily(void *queue, uintptr_t item)
{
    if (item == 5 || item == 6)
        item = instead[item - 5];
    return item ? flow_blocking_queue.put(queue, item) : HEIST_OK;
}

static flow_queue_kind faulty;

static void setup_faulty(heist_trial *trial)
{
    flow_setup(trial, &faulty, 1, 1);
}

static void assert_caught(uintptr_t five, uintptr_t six, bool keeps_order, const char *message)
{
    instead[0] = five;
    instead[1] = six;
    faulty = flow_blocking_queue;
    faulty.put = put_faultily;
    faulty.keeps_order = keeps_order;
    heist_workload workload = queue_basic_workload;
    workload.setup = setup_faulty;
    heist_trial *trial = check_run(&workload, (trial_settings){.size = 5000}, HEIST_FIBERS);
    assert_int_equal(trial_status_of(trial), TRIAL_WRONG);
    assert_string_equal(trial_message(trial), message);
    trial_free(trial);
}

static void a_faulty_queue_is_caught_even_if_the_sum_is_right(void **state)
{
    (void)state;
    assert_caught(6, 5, true, "item 5 came after item 6");
    assert_caught(4, 7, false, "items lost: 2; items repeated: 2");
    assert_caught(5, 0, true, "items lost: 1; items repeated: 0");
    assert_caught(5, 9999, true, "item 9999 was never put");
}

static void receipts_that_would_not_fit_are_refused(void **state)
{
    (void)state;
    trial_settings settings = {.size = 1000000000, .params = "consumers=1000"};
    check_refused(&queue_fast_workload, settings, "consumers times size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_delivers_everything_at_any_capacity),
        cmocka_unit_test(every_pattern_has_its_metrics),
        cmocka_unit_test(gap_work_spread_and_window_take_their_time),
        cmocka_unit_test(a_faulty_queue_is_caught_even_if_the_sum_is_right),
        cmocka_unit_test(receipts_that_would_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
