/* The fork-join workloads against their own `expect`, on settings that nobody chose. */
#include "workloads/tests/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct family {
    const heist_workload *workload;
    int64_t most_size;
    const char *params;
} family;

static const family families[] = {
    {&range_sum_workload, 5000, "leaf=vector"},
    {&range_sum_workload, 5000, "leaf=scalar"},
    {&array_sum_workload, 5000, "leaf=vector"},
    {&array_sum_workload, 5000, "leaf=scalar"},
    {&split_action_workload, 5000, ""},
    {&topk_workload, 5000, "k=1"},
    {&topk_workload, 2000, "k=100 leaf=scalar"},
    {&topk_workload, 5000, "k=33 style=latch"},
    {&status_refresh_workload, 5000, ""},
    {&fib_workload, 18, ""},
    {&nqueens_workload, 8, ""},
    {&skynet_workload, 5000, ""},
    {&loop_workload, 2000, "cost=7 skew=ramp serial=20"},
    {&loop_workload, 2000, "cost=7 shape=flat serial=2.5"},
    {&loop_workload, 2000, "cost=0 shape=flat skew=ramp serial=100"},
    {&mergesort_workload, 2000, ""},
    {&matmul_workload, 30, ""},
    {&uts_workload, 5, "tree=geometric b=3"},
    {&uts_workload, 2, "tree=geometric b=60"},
    {&uts_workload, 2, "tree=geometric b=0"},
    {&uts_workload, 100, "tree=binomial q=0.04 m=21"},
};

static void check_family(const family *row, int64_t size, int64_t threshold, unsigned threads)
{
    char params[100];
    int length = snprintf(params, sizeof params, "%s", row->params);
    if (param_find(row->workload, "seed", NULL))
        snprintf(params + length, sizeof params - (size_t)length, " seed=%" PRId64,
                 check_random(0, UINT32_MAX));
    check_everywhere(row->workload, (trial_settings){size, threshold, threads, params}, NULL);
}

static void random_settings_give_the_expected_answer(void **state)
{
    (void)state;
    static const unsigned threads[] = {1, 2, 3, 16};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        for (size_t j = 0; j < sizeof threads / sizeof *threads; j++) {
            int64_t size = check_random(1, families[i].most_size);
            int64_t threshold = 1 + (check_random(0, size) >> check_random(0, 10));
            check_family(&families[i], size, threshold, threads[j]);
        }
}

static void the_extremes_of_size_and_threshold_work(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        check_family(&families[i], 1, 1, 3);
        check_family(&families[i], families[i].most_size, 1, 2);
        check_family(&families[i], families[i].most_size, INT64_MAX, 1);
    }
}

static void a_tree_without_end_fails_and_overflows_no_stack(void **state)
{
    (void)state;
    if (IS_SANITIZED)
        skip(); /* frames are several times larger there */
    static const char *const endless[] = {"tree=binomial q=1 m=1", "tree=binomial q=1 m=100"};
    for (size_t i = 0; i < sizeof endless / sizeof *endless; i++)
        for (heist_scheduler scheduler = 0; scheduler <= HEIST_SCHEDULER_COUNT; scheduler++) {
            trial_settings settings = {.size = 1, .threads = 2, .params = endless[i]};
            bool is_expect = scheduler == HEIST_SCHEDULER_COUNT;
            heist_trial *trial = is_expect ? trial_new(&uts_workload, &settings)
                                           : check_run(&uts_workload, settings, scheduler);
            if (is_expect)
                trial_expect(trial);
            assert_int_equal(trial_status_of(trial), TRIAL_FAILED);
            assert_non_null(strstr(trial_message(trial), "levels deep"));
            trial_free(trial);
        }
}

static void the_example_plug_in_counts_primes(void **state)
{
    (void)state;
    check_everywhere(&heist_plugin, (trial_settings){.size = 10000, .threshold = 100}, "1229");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_settings_give_the_expected_answer),
        cmocka_unit_test(the_extremes_of_size_and_threshold_work),
        cmocka_unit_test(a_tree_without_end_fails_and_overflows_no_stack),
        cmocka_unit_test(the_example_plug_in_counts_primes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
