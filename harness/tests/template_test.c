#include "sweep/plan/template.h"
#include "tests/support/shell.h"

/* The name and the filled words joined by |, or the error's message. */
static char *filled(const char *text, const char *value)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(pairs) values = pairs_new();
    pairs_set(values, "x", value);
    g_autoptr(command_template) command = template_parse(text, &error);
    g_auto(GStrv) words = command ? template_fill(command, values, &error) : NULL;
    if (!words)
        return g_strdup(error->message);
    g_autofree char *joined = g_strjoinv("|", words);
    return g_strconcat(command->name, " is ", joined, NULL);
}

static void check(const char *text, const char *value, const char *wanted)
{
    g_autofree char *got = filled(text, value);
    assert_string_equal(got, wanted);
}

static void a_value_stays_in_its_word_and_is_not_read_again(void **state G_GNUC_UNUSED)
{
    check("./p -n{x} 'a {x}'", "1 2", "p is ./p|-n1 2|a 1 2");
    check("p {x}", "{x} '$(y)", "p is p|{x} '$(y)");
}

static void other_braces_are_themselves(void **state G_GNUC_UNUSED)
{
    check("p {{x}} {} '{\"a\":{\"b\":{x}}}' ${HOME}", "1",
          "p is p|{x}|{}|{\"a\":{\"b\":1}}|${HOME}");
}

static void a_command_is_named_by_its_label_or_its_program(void **state G_GNUC_UNUSED)
{
    check("new: ./p {x}", "1", "new is ./p|1");
    check("env A={x} B=2 bin/solver", "1", "solver is env|A=1|B=2|bin/solver");
}

static void mistakes_are_named(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"p {y}", "--set y="}, {"p {size}", "--size"}, {"p 'a", "quotes"}, {" ", "no program"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *got = filled(cases[i][0], "1");
        assert_contains(got, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_stays_in_its_word_and_is_not_read_again),
        cmocka_unit_test(other_braces_are_themselves),
        cmocka_unit_test(a_command_is_named_by_its_label_or_its_program),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
