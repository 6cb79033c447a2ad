/* The fork-join workloads against answers from independent programs. */
#include "workloads/tests/check.h"

#include <stdlib.h>

typedef struct known {
    const char *workload;
    trial_settings settings;
    const char *answer;
} known;

#define TOP_OF_A_MILLION "3 1486 2417 3616 4422 8506 10619 11249 11532 12474"
#define TOP_OF_A_BILLION "1 3 4 6 7 9 10 10 21 27"

static const known quick[] = {
    {"range-sum", {.size = 10000}, "50005000"},
    {"range-sum", {.size = 10000, .params = "leaf=scalar"}, "50005000"},
    {"array-sum", {.size = 100, .threshold = 7}, "5050"},
    {"split-action", {.size = 24, .threshold = 10}, "4"},
    {"topk", {.size = 1000000, .threshold = 30000}, TOP_OF_A_MILLION},
    {"topk", {.size = 1000000, .params = "style=latch"}, TOP_OF_A_MILLION},
    {"status-refresh", {.size = 1000000, .threads = 2}, "500361"},
    {"fib", {.size = 20}, "6765"},
    {"nqueens", {.size = 8}, "92"},
    {"nqueens", {.size = 12, .threshold = 8, .threads = 2}, "14200"},
    {"skynet", {.size = 1000000, .threshold = 10, .threads = 2}, "499999500000"},
    {"loop", {.size = 4000, .threads = 2}, "17028425880549647192"},
    {"loop", {.size = 4000, .threads = 2, .params = "skew=ramp"}, "11152875759407463277"},
    {"mergesort", {.size = 1000000, .threads = 2}, "15205443706530338430"},
    {"matmul", {.size = 256, .threads = 2}, "6720344020672"},
    {"null", {0}, "0"},
    {0},
};

/* The benchmark's trees T1 and T3, which are too slow to repeat on every scheduler each time. */
static const known trees[] = {
    {"uts", {10, 0, 2, "tree=geometric b=4 seed=19"}, "4130071 10 3305118"},
    {"uts", {2000, 0, 2, "tree=binomial q=0.124875 m=8 seed=42"}, "4112897 1572 3599034"},
    {0},
};

static const known slow[] = {
    {"range-sum", {59999999999, 0, 2, NULL}, "1799999999970000000000"},
    {"topk", {1000000000, 0, 2, NULL}, TOP_OF_A_BILLION},
    {"topk", {1000000000, 0, 2, "style=latch"}, TOP_OF_A_BILLION},
    {"fib", {40, 0, 2, NULL}, "102334155"},
    {"uts", {13, 0, 2, "tree=geometric b=4 seed=29"}, "102181082 13 81746377"},
    {"uts", {2000, 0, 2, "tree=binomial q=0.200014 m=5 seed=7"}, "111345631 17844 89076904"},
    {0},
};

static void check_all(const known *rows)
{
    for (; rows->workload; rows++)
        check_everywhere(catalog_find(rows->workload), rows->settings, rows->answer);
}

static void quick_answers_hold_everywhere(void **state)
{
    (void)state;
    check_all(quick);
}

/* With this, `expect` stands in for the published answers in the tests of random trees. */
static void the_small_published_trees_are_expected(void **state)
{
    (void)state;
    for (const known *row = trees; row->workload; row++) {
        heist_trial *trial = trial_new(&uts_workload, &row->settings);
        assert_true(trial_expect(trial));
        assert_string_equal(trial_answer(trial), row->answer);
        trial_free(trial);
    }
}

/* Several minutes, so only if HEIST_LONG_TESTS is set. */
static void slow_answers_hold_everywhere(void **state)
{
    (void)state;
    if (!getenv("HEIST_LONG_TESTS"))
        skip();
    check_all(trees);
    check_all(slow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_answers_hold_everywhere),
        cmocka_unit_test(the_small_published_trees_are_expected),
        cmocka_unit_test(slow_answers_hold_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
