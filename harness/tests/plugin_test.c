#include "tests/support/rows.h"

/* It misbehaves as its parameter says, and logs the calls of its hooks. */
static const char moody[] =
    "#include <heist/workload.h>\n"
    "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n"
    "#define IS(mood) heist_param_is(t, \"mood\", mood)\n"
    "static int calls;\n"
    "static void note(const char *s) { FILE *f = fopen(\"log\", \"a\"); fputs(s, f); fclose(f); }\n"
    "static void validate(heist_trial *t) { if (t->size == 13) heist_fail(t, \"unlucky\"); }\n"
    "static void setup(heist_trial *t) { while (IS(\"slow-setup\") && clock() < 300000) {} }\n"
    "static void run(heist_ctx *heist, heist_trial *t) {\n"
    "  t->result = t->size + IS(\"wrong\") + (++calls == 5 && IS(\"flaky\"));\n"
    "  if (IS(\"crash\")) abort();\n"
    "  if (IS(\"exit\")) exit(0);\n"
    "  if (IS(\"fail\")) heist_fail(t, \"no luck\");\n"
    "  while (IS(\"hang\")) pause();\n"
    "}\n"
    "static void finish(heist_trial *t) { puts(\"noise\"); heist_metric(t, \"calls\", calls); }\n"
    "static void expect(heist_trial *t) {\n"
    "  note(\"expect\\n\"); t->result = t->size; if (IS(\"no-reference\")) abort(); }\n"
    "static const heist_param params[] = {{\"mood\", HEIST_PARAM_TEXT, \"fine\"}, {0}};\n"
    "HEIST_PLUGIN = {.version = HEIST_WORKLOAD_VERSION, .name = \"moody\", .size = 5,\n"
    "  .params = params, .validate = validate, .setup = setup, .run = run, .finish = finish,\n"
    "  .expect = expect};\n";

static int build_moody(void **state)
{
    int entered = folder_enter(state);
    write_text("moody.c", moody);
    shell(0, "cc -shared -fPIC -I '%s/include' moody.c -o moody.so", HEIST_BINARY_DIR);
    return entered;
}

#define test_with_moody(test) cmocka_unit_test_setup_teardown(test, build_moody, folder_leave)

static void each_fault_is_a_row_and_the_sweep_goes_on(void **state G_GNUC_UNUSED)
{
    assert_run_ends("moody.so --set mood=wrong", RUN_WRONG, "'6', but should be '5'");
    assert_run_ends("moody.so --set mood=flaky --warmup 9", RUN_WRONG, "repetitions");
    assert_run_ends("moody.so --set mood=fail", RUN_FAILED, "no luck");
    assert_run_ends("moody.so --set mood=exit", RUN_FAILED, "before it had a result");
    assert_run_ends("moody.so --set mood=crash", RUN_CRASHED, "signal 6");
    assert_run_ends("moody.so --set mood=hang --timeout 0.5", RUN_TIMEOUT, "time-out");
    assert_run_ends("moody.so --set mood=no-reference", RUN_FAILED, "could not be checked");
    const shell_outcome *run =
        shell(1, "heist run moody.so --set mood=crash,fine --repeat 3 --format csv");
    assert_int_equal(occurrences(run->out, ",ok,"), 3);
    assert_int_equal(occurrences(run->out, ",crashed,"), 3);
    assert_lacks(run->out, "noise");
    assert_contains(run->err, "3 runs");
}

static void only_the_timed_repetitions_count(void **state G_GNUC_UNUSED)
{
    const cell_summary *cell = measured(0, "moody.so --set mood=slow-setup --warmup 7");
    double repetitions = summary_metric(cell, "repetitions");
    assert_true(summary_metric(cell, "calls") == 7 + repetitions);
    assert_true(summary_metric(cell, "cpu_seconds") * repetitions < 0.3);
}

static void the_right_answer_is_worked_out_once_for_each_input(void **state G_GNUC_UNUSED)
{
    shell(0, "heist run moody.so --size 1,2 --scheduler serial,shared --repeat 2");
    assert_string_equal(shell(0, "cat log")->out, "expect\nexpect\n");
    assert_contains(shell(2, "heist run moody.so --size 1..500")->err, "unlucky");
}

#define HEAD "#include \"workload.h\"\n#include <stdlib.h>\n"
#define RUN "static void run(heist_ctx *heist, heist_trial *t) { t->result = VALUE; }\n"
#define PLUGIN(version) \
    "HEIST_PLUGIN = {" version ", \"mine\", \"\", 0, 0, 0, 0, 0, 0, 0, 0, run};\n"

static void a_source_is_compiled_with_the_users_flags(void **state G_GNUC_UNUSED)
{
    write_text("my 'work.c", HEAD RUN PLUGIN("HEIST_WORKLOAD_VERSION"));
    g_setenv("CFLAGS", "-DVALUE=42", TRUE);
    assert_string_equal(measured(0, "\"my 'work.c\"")->cell->answer, "42");
    g_unsetenv("CFLAGS");
    write_text("mine.cpp", HEAD "enum { VALUE = 43 };" RUN PLUGIN("HEIST_WORKLOAD_VERSION"));
    if (shell(0, "command -v c++ || true")->out[0])
        assert_string_equal(measured(0, "mine.cpp")->cell->answer, "43");
    assert_contains(shell(2, "CXX=absent-compiler heist run mine.cpp")->err, "absent-compiler");
}

static void a_plugin_that_cannot_be_loaded_says_why(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"int f(void) { return undeclared_name; }", "undeclared_name"},
        {"int nothing;", "heist_plugin is missing"},
        {HEAD "enum { VALUE };" RUN PLUGIN("99"), "version 99"},
        {HEAD "HEIST_PLUGIN = {1};", "neither"},
        {HEAD "extern int VALUE;" RUN PLUGIN("1"), "VALUE"},
        {HEAD "__attribute__((constructor)) static void f(void) { abort(); }",
         "crashed while loading"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("bad.c", cases[i][0]);
        assert_contains(shell(2, "heist run bad.c")->err, cases[i][1]);
    }
    assert_contains(shell(2, "echo text >bad.so; heist run bad.so")->err, "bad.so");
}

static void a_changed_source_is_not_mixed_into_a_folder(void **state G_GNUC_UNUSED)
{
    write_text("mine.c", HEAD "#include \"value.h\"\n" RUN PLUGIN("1"));
    const char *line = "heist sweep mine.c --scheduler serial --out o --repeat";
    shell(0, "echo '#define VALUE 1' >value.h; %s 1 && %s 2", line, line);
    assert_contains(shell(2, "echo '#define VALUE 2' >value.h; %s 3", line)->err, "mine");
    assert_int_equal(occurrences(shell(0, "cat o/runs.csv")->out, ",ok,"), 2);
}

static void the_benchmark_of_the_library_gives_its_answers(void **state G_GNUC_UNUSED)
{
    const char *line = "heist run \"$SOURCE\"/workloads/api/calls.ini --size 70 --repeat 1";
    const char *rows = shell(0, "%s --threads 2 --warmup 0 --format csv", line)->out;
    assert_int_equal(occurrences(rows, ",ok,"), occurrences(rows, "\n") - 1);
    assert_contains(rows, "part=delay");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_with_moody(each_fault_is_a_row_and_the_sweep_goes_on),
        test_with_moody(only_the_timed_repetitions_count),
        test_with_moody(the_right_answer_is_worked_out_once_for_each_input),
        test_in_folder(a_source_is_compiled_with_the_users_flags),
        test_in_folder(a_plugin_that_cannot_be_loaded_says_why),
        test_in_folder(a_changed_source_is_not_mixed_into_a_folder),
        test_in_folder(the_benchmark_of_the_library_gives_its_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
