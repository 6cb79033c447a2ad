#include "tests/support/shell.h"

static void help_has_examples_and_list_has_names(void **state G_GNUC_UNUSED)
{
    assert_contains(shell(0, "heist --version")->out, "heist " HEIST_VERSION);
    const char *const commands[] = {"", "list", "run", "sweep"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(shell(0, "heist %s --help", commands[i])->out, "Examples:\n  heist ");
    const char *listed = shell(0, "heist list")->out;
    const char *const names[] = {"range-sum", "k=10", "plain", "stealing-eager", "fibers", "tbb"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_contains(listed, names[i]);
}

static void bad_input_names_its_cause_and_nothing_runs(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"fob", "range-sum"},
        {"fib --scheduler fast", "stealing-eager"},
        {"fib --treads 2", "--treads"},
        {"fib --threads 0", "--threads"},
        {"fib --threads 5000", "4096"},
        {"fib --threshold -1", "--threshold"},
        {"fib --size 1e30", "--size"},
        {"fib --size 1000", "--size"},
        {"null --size 1.5", "--size"},
        {"fib --repeat 0", "--repeat"},
        {"fib --warmup -1", "--warmup"},
        {"fib --timeout 0", "--timeout"},
        {"fib --timeout nan", "--timeout"},
        {"fib --precision 0%", "--precision"},
        {"fib --format xml", "table, csv"},
        {"fib --set k=1", "no parameter"},
        {"topk --set k", "NAME=LIST"},
        {"topk --set k=0", "--set"},
        {"sleepers --set sleep=10", "unit"},
        {"fib --threshold 1..1e15", "limit"},
        {"topk --size 1..50k --threshold 1..50k --set seed=1..50k", "limit"},
        {"fib --threshold 1..1000 --repeat 1M", "limit"},
        {"--command no-such-program", "no-such-program"},
        {"--command true --set x=1", "{x}"},
        {"--command 'a: true' --command 'a: false'", "taken"},
        {"--command \"'' a\"", "names no program"},
        {"fib --name 'a\nb'", "one line"},
        {"topk --size 1,024", "'1,024' without it"},
        {"--command 'N={threads} true'", "start with env"},
        {"missing.c", "missing.c"},
        {"", "nothing to measure"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(shell(2, "heist sweep %s --out o", cases[i][0])->err, cases[i][1]);
    assert_false(g_file_test("o", G_FILE_TEST_EXISTS));
    assert_contains(shell(2, "heist sweep fib")->err, "--out");
    assert_contains(shell(2, "heist walk")->err, "list, run, sweep");
    assert_contains(shell(2, "heist run /bin/sh")->err, "give --command");
}

static unsigned count_cells(const char *arguments)
{
    return occurrences(shell(0, "heist %s --dry-run", arguments)->out, "\n");
}

static void cells_that_cannot_differ_are_made_once(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_cells("run fib"), 1);
    assert_int_equal(count_cells("sweep fib --threads 2,4"), 2 + 4 * 2);
    assert_int_equal(count_cells("run fib fib --size 10,1e1 --scheduler shared,shared"), 1);
    assert_int_equal(count_cells("run sleepers --threshold 1..9 --set sleep=1s,1000ms"), 1);
    assert_int_equal(count_cells("run fib topk --set k=1..3"), 1 + 3);
    assert_int_equal(count_cells("run --command 'a {threads}' --command b --threads 1..4"), 4 + 1);
}

static void an_option_that_a_workload_lacks_gets_a_note(void **state G_GNUC_UNUSED)
{
    const char *err = shell(0, "heist run null fib --size 9 --threshold 4 --dry-run")->err;
    assert_contains(err, "--size does not reach null");
    assert_contains(err, "--threshold does not reach null");
    assert_lacks(err, "fib");
}

static void output_that_cannot_be_written_is_a_failure(void **state G_GNUC_UNUSED)
{
    assert_contains(shell(1, "heist list >/dev/full")->err, "No space");
    assert_contains(shell(1, "heist run null --format csv >/dev/full")->err, "No space");
    assert_contains(shell(1, "heist sweep fib --dry-run >/dev/full")->err, "No space");
    write_text("a.csv", "workload,scheduler,threads,seconds\nw,s,1,1\n");
    assert_contains(shell(1, "heist compare a.csv a.csv >/dev/full")->err, "No space");
    shell(0, "heist run null <&- 2>&-");
    shell(0, "heist run null --repeat 1M --format csv | head -n 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(help_has_examples_and_list_has_names),
        test_in_folder(bad_input_names_its_cause_and_nothing_runs),
        test_in_folder(cells_that_cannot_differ_are_made_once),
        test_in_folder(an_option_that_a_workload_lacks_gets_a_note),
        test_in_folder(output_that_cannot_be_written_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
