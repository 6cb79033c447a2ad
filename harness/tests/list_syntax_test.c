#include "sweep/plan/bounds.h"
#include "sweep/plan/list.h"
#include "tests/support/shell.h"

enum {
    CORES = 6
};

/* The items joined by |, or the error's message. */
static char *expanded(const char *text, list_kind kind)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!list_expand(text, kind, CORES, items, &error))
        return g_strdup(error->message);
    g_ptr_array_add(items, NULL);
    return g_strjoinv("|", (char **)items->pdata);
}

static void check(const char *text, list_kind kind, const char *wanted)
{
    g_autofree char *got = expanded(text, kind);
    assert_string_equal(got, wanted);
}

static void check_refused(const char *text, const char *cause)
{
    g_autofree char *got = expanded(text, LIST_NUMBERS);
    assert_contains(got, cause);
}

static void ranges_are_spelled_out(void **state G_GNUC_UNUSED)
{
    check("1, 2 ,4", LIST_NUMBERS, "1|2|4");
    check("1..3,8", LIST_NUMBERS, "1|2|3|8");
    check("1 .. 1M * 1000", LIST_NUMBERS, "1|1000|1000000");
    check("0..1e+1+5", LIST_NUMBERS, "0|5|10");
    check("1..10*3", LIST_NUMBERS, "1|3|9");
    check("1ms..100ms*10", LIST_DURATIONS, "1000000ns|10000000ns|100000000ns");
    check("4e18..9223372036854775807*2", LIST_NUMBERS, "4000000000000000000|8000000000000000000");
}

static void a_range_to_max_always_has_max(void **state G_GNUC_UNUSED)
{
    check("MAX", LIST_NUMBERS, "6");
    check("1..max*2", LIST_NUMBERS, "1|2|4|6");
    check("5..max", LIST_NUMBERS, "5|6");
    check("8..max", LIST_NUMBERS, "6");
}

static void a_programs_values_are_numbers_only_if_all_are(void **state G_GNUC_UNUSED)
{
    check("10k,1e3,007,0.10,1..2", LIST_UNTYPED, "10000|1000|007|0.10|1|2");
    check("min,max", LIST_UNTYPED, "min|max");
    check("../a,a b,x\\,y", LIST_UNTYPED, "../a|a b|x,y");
    check("\\4G,\\8G", LIST_UNTYPED, "4G|8G");
}

static void bad_lists_are_refused_with_the_cause(void **state G_GNUC_UNUSED)
{
    check_refused("", "missing");
    check_refused("1,,2", "missing");
    check_refused("8..1", "empty");
    check_refused("1..8*1", "never reaches");
    check_refused("0..8*2", "never reaches");
    check_refused("1..8+0", "never reaches");
    check_refused("1..", "not a range");
    check_refused("1..1e30", "not a range");
    check_refused("1..1e18", "limit");
}

static void any_text_gives_items_or_an_error(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[] = {"1", "0", "9e18", "-", "..", ",",
                                         "*", "+", "max",  " ", "\\", "s"};
    const uint32_t seed = 7;
    print_message("seed %u\n", seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (unsigned trial = 0; trial < 3000; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 7); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GError) error = NULL;
        if (list_expand(text->str, (list_kind)(trial % 4), CORES, items, &error))
            assert_in_range(items->len, 1, LIST_MAX_ITEMS);
        else
            assert_int_equal(error_exit_code(error), EXIT_BAD_INPUT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_spelled_out),
        cmocka_unit_test(a_range_to_max_always_has_max),
        cmocka_unit_test(a_programs_values_are_numbers_only_if_all_are),
        cmocka_unit_test(bad_lists_are_refused_with_the_cause),
        cmocka_unit_test(any_text_gives_items_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
