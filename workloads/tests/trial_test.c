#include "workloads/tests/check.h"

#include <math.h>
#include <string.h>

static const heist_param params[] = {
    {"count", HEIST_PARAM_INTEGER, "1k", "", 1, 1e6, NULL},
    {"share", HEIST_PARAM_REAL, "0.5", "", 0, 1, NULL},
    {"pause", HEIST_PARAM_DURATION, "1s", "", 0.001, 60, NULL},
    {"mode", HEIST_PARAM_CHOICE, "fast", "", 0, 0, "fast faster"},
    {"label", HEIST_PARAM_TEXT, "none", "", 0, 0, NULL},
    {0},
};

static const heist_workload sample = {
    .name = "sample", .size = 5, .max_size = 10, .params = params};

static void values_are_presets_unless_set(void **state)
{
    (void)state;
    heist_trial *trial = trial_new(&sample, &(trial_settings){.params = " pause=50ms  label=a=b"});
    assert_int_equal(trial->size, 5);
    assert_int_equal(heist_param_integer(trial, "count"), 1000);
    assert_true(heist_param_real(trial, "share") == 0.5);
    assert_int_equal(heist_param_duration(trial, "pause"), 50 * HEIST_MILLISECOND);
    assert_true(heist_param_is(trial, "mode", "fast"));
    assert_string_equal(heist_param_text(trial, "label"), "a=b");
    assert_int_equal(trial_status_of(trial), TRIAL_OK);
    assert_int_equal(heist_param_integer(trial, "share"), 0);
    assert_non_null(strstr(trial_message(trial), "another kind"));
    trial_free(trial);
}

static void equal_values_have_one_spelling(void **state)
{
    (void)state;
    static const char *const spellings[][2] = {
        {"1e4", "10000"}, {".250", "0.25"}, {"0.05s", "50ms"}, {"FASTER", "faster"}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        param_value value;
        param_problem problem;
        assert_true(param_parse(&params[i], spellings[i][0], &value, &problem));
        assert_string_equal(value.text, spellings[i][1]);
    }
}

static void a_refusal_names_the_cause_and_what_is_valid(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {"cuont=1", "no parameter 'cuont'; it has: count, share, pause, mode, label"},
        {"count", "'count' is not NAME=VALUE"},
        {"count=1.5", "count: '1.5' is not a whole number"},
        {"count=0", "at least 1 and at most 1000000"},
        {"count=1e30", "too large"},
        {"share=nan", "not a number"},
        {"pause=10", "with a unit"},
        {"pause=1h", "at least 1ms and at most 60s"},
        {"mode=fas", "not one of: fast, faster"},
        {"label=a\tb", "not one word"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        check_refused(&sample, (trial_settings){.params = refusals[i][0]}, refusals[i][1]);
    check_refused(&sample, (trial_settings){.size = 11}, "at most 10");
}

static int calls;

static void count_call(heist_trial *trial)
{
    trial->result = ++calls;
}

static void go_wrong(heist_trial *trial)
{
    heist_wrong(trial, "two\nlines");
    heist_fail(trial, "later");
}

static void after_the_first_fault_only_teardown_is_called(void **state)
{
    (void)state;
    heist_workload broken = {.setup = go_wrong,
                             .reset = count_call,
                             .plain = count_call,
                             .finish = count_call,
                             .teardown = count_call};
    calls = 0;
    heist_trial *trial = trial_new(&broken, &(trial_settings){0});
    assert_true(trial_expect(trial));
    assert_int_equal(trial_status_of(trial), TRIAL_WRONG);
    assert_string_equal(trial_message(trial), "two lines");
    assert_int_equal(calls, 0);
    trial_free(trial);
    assert_int_equal(calls, 1);
}

static void repetitions_that_disagree_are_wrong(void **state)
{
    (void)state;
    heist_workload unsteady = {.plain = count_call};
    calls = 0;
    heist_trial *trial = trial_new(&unsteady, &(trial_settings){0});
    trial_run(trial, NULL, 10);
    assert_int_equal(trial_status_of(trial), TRIAL_WRONG);
    assert_non_null(strstr(trial_message(trial), "1 and 2"));
    trial_free(trial);
}

static void metrics_keep_their_last_finite_value_and_need_a_clean_name(void **state)
{
    (void)state;
    heist_trial *trial = trial_new(&sample, &(trial_settings){0});
    heist_metric(trial, "bytes_each", 1);
    heist_metric(trial, "bytes_each", 2);
    heist_metric(trial, "items_per_second", INFINITY);
    size_t count;
    trial_metrics(trial, &count);
    assert_int_equal(count, 1);
    assert_true(check_metric(trial, "bytes_each") == 2);
    heist_metric(trial, "a b=c", 3);
    assert_int_equal(trial_status_of(trial), TRIAL_FAILED);
    trial_free(trial);
}

static void every_built_in_is_found_by_name_and_accepts_its_defaults(void **state)
{
    (void)state;
    for (const heist_workload *const *row = catalog; *row; row++) {
        assert_ptr_equal(catalog_find((*row)->name), *row);
        assert_non_null((*row)->expect);
        heist_trial *trial = trial_new(*row, &(trial_settings){0});
        assert_string_equal(trial_message(trial), "");
        trial_free(trial);
    }
    assert_null(catalog_find("fibs"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_presets_unless_set),
        cmocka_unit_test(equal_values_have_one_spelling),
        cmocka_unit_test(a_refusal_names_the_cause_and_what_is_valid),
        cmocka_unit_test(after_the_first_fault_only_teardown_is_called),
        cmocka_unit_test(repetitions_that_disagree_are_wrong),
        cmocka_unit_test(metrics_keep_their_last_finite_value_and_need_a_clean_name),
        cmocka_unit_test(every_built_in_is_found_by_name_and_accepts_its_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
