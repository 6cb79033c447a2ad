#include "tests/support/shell.h"

#define SWEEP "heist sweep --command 'sh p.sh {n}' --set n=1..4 --repeat 5 --out o"

/* The sweep ends with `rows` rows, each once, and starts with the bytes in the file `before`. */
static void assert_completes(const char *options, unsigned rows)
{
    shell(0, SWEEP " %s", options);
    shell(0, "test -s before && head -c $(wc -c <before) o/runs.csv | cmp - before");
    assert_int_equal(occurrences(shell(0, "cat o/runs.csv")->out, ",ok,"), rows);
    assert_string_equal(shell(0, "cut -d, -f1-7 o/runs.csv | sort | uniq -d")->out, "");
}

static void a_sweep_stores_rows_summary_and_page(void **state G_GNUC_UNUSED)
{
    shell(0, "heist sweep fib --size 10 --threads 2 --repeat 1 --format csv --out a/b >printed");
    shell(0, "cmp printed a/b/runs.csv && test -s a/b/summary.csv && test -s a/b/report.html");
    assert_contains(shell(0, "cat a/b/run.json")->out, "heist sweep fib --size 10");
}

static void a_closed_pipe_loses_nothing(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "until test -e closed; do sleep 0.01; done");
    shell(0, SWEEP " 2>&1 | { exec <&-; touch closed; }");
    shell(0, "test -s o/report.html && rm -r o closed");
    assert_lacks(shell(0, SWEEP " | { exec <&-; touch closed; }")->err, "cannot write");
    shell(0, "test -s o/report.html && test $(grep -c ,ok, o/runs.csv) = 20");
}

static void it_resumes_after_a_kill_or_ctrl_c(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count; test $(wc -l <count) != 7 || { touch stuck; sleep 100; }");
    for (const int *number = (const int[]){9, 2, 0}; *number; number++) {
        shell(128 + *number,
              "rm -rf o count stuck; " SWEEP " & until test -e stuck; do sleep 0.01; "
              "done; " SWEEP " 2>second; echo $? >>second; kill -%d $!; wait $!",
              *number);
        assert_contains(shell(0, "cat second")->out, "\n2\n");
        shell(0, "cp o/runs.csv before; printf 'command,sh,1,,,n=1,5,ok,,0.0' >>o/runs.csv");
        assert_completes("", 20);
    }
}

static void it_resumes_after_a_full_disk(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "printf 'heist: answer=%0400d' $1");
    /* It fills up at run.json, then among the rows, then in the report. Without a TMPDIR,
     * ThreadSanitizer does not write its own file, which would end the program before main. */
    assert_contains(shell(1, "ulimit -f 0; TMPDIR=/dev/null " SWEEP)->err,
                    "cannot write o/run.json");
    assert_contains(shell(1, "ulimit -f 8; " SWEEP)->err, "resumes");
    shell(0, "cp o/runs.csv before");
    assert_contains(shell(1, "ulimit -f 24; " SWEEP)->err, "the report failed");
    assert_completes("", 20);
}

static void more_rounds_and_cells_extend_a_folder(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(0, SWEEP "; cp o/runs.csv before");
    assert_completes("--repeat 6 --set n=5", 30);
}

/* Times double with each round, and `b` takes a tenth longer: only pairing can show that. */
static void cells_added_later_are_not_paired_with_stored_rounds(void **state G_GNUC_UNUSED)
{
    const char *sweep = "heist sweep --command 'sh p.sh {scheduler}' --repeat 8 --scheduler";
    write_text("p.sh", "echo >>$1.count; test $1 = a && t=10 || t=11\n"
                       "echo heist: seconds=$((t << $(wc -l <$1.count)))");
    assert_contains(shell(0, "%s a,b --out together", sweep)->out, "slower");
    shell(0, "rm *.count; %s a --out apart", sweep);
    assert_lacks(shell(0, "%s a,b --out apart", sweep)->out, "slower");
    const char *summary = shell(0, "cat apart/summary.csv")->out;
    assert_int_equal(occurrences(summary, ",tie,"), 2);
    assert_lacks(summary, "resumed_after");
}

static void another_program_or_build_is_refused(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(0, SWEEP "; cp o/runs.csv before; cp \"$(command -v heist)\" .; echo >>heist");
    assert_contains(shell(2, "./" SWEEP)->err, "build");
    assert_contains(shell(2, "echo true >p.sh; " SWEEP)->err, "command/sh");
    shell(0, "cmp before o/runs.csv");
}

static void stored_answers_that_differ_still_fail_the_sweep(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count; echo heist: answer=$(($(wc -l <count) == 9))");
    for (int attempt = 0; attempt < 2; attempt++)
        assert_contains(shell(1, SWEEP)->err, "but '1' from another of its runs");
}

static void stored_failures_still_fail_the_sweep(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "test $1 != 2");
    for (int again = 0; again < 2; again++)
        assert_contains(shell(1, SWEEP)->err, "5 runs");
}

static void a_folder_that_cannot_be_written_is_an_error(void **state G_GNUC_UNUSED)
{
    assert_contains(shell(2, "touch file; heist sweep null --out file")->err, "file");
    write_text("p.sh", "echo >>ran");
    shell(0, "mkdir -m 555 o");
    assert_contains(shell(2, UNPRIVILEGED SWEEP)->err, "denied");
    assert_contains(shell(2, UNPRIVILEGED SWEEP "/below")->err, "denied");
    assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));
}

static void a_folder_that_becomes_read_only_keeps_its_rows(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "test -e before || chmod 555 o");
    assert_contains(shell(1, UNPRIVILEGED SWEEP)->err, "denied");
    shell(0, "cp o/runs.csv before; chmod 755 o");
    assert_completes("", 20);
}

static void it_resumes_after_its_helper_is_killed(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count; test $(wc -l <count) != 7 || { kill -9 $PPID; sleep 100; }");
    assert_contains(shell(1, SWEEP)->err, "resumes");
    shell(0, "cp o/runs.csv before");
    assert_completes("", 20);
}

static void a_killed_run_costs_one_row(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count; test $(wc -l <count) != 7 || kill -9 $$");
    assert_contains(shell(1, SWEEP)->err, "signal 9");
    const char *rows = shell(0, "test -s o/report.html && cat o/runs.csv")->out;
    assert_int_equal(occurrences(rows, ",crashed,"), 1);
    assert_int_equal(occurrences(rows, ",ok,"), 19);
}

static void a_failing_gnuplot_loses_nothing(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(0, "mkdir bin; ln -s /bin/false bin/gnuplot");
    assert_contains(shell(1, "PATH=$PWD/bin:$PATH " SWEEP)->err, "the runs are stored in o");
    shell(0, "cp o/runs.csv before");
    assert_completes("", 20);
    shell(0, "ls o/charts/*.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_sweep_stores_rows_summary_and_page),
        test_in_folder(a_closed_pipe_loses_nothing),
        test_in_folder(it_resumes_after_a_kill_or_ctrl_c),
        test_in_folder(it_resumes_after_a_full_disk),
        test_in_folder(more_rounds_and_cells_extend_a_folder),
        test_in_folder(cells_added_later_are_not_paired_with_stored_rounds),
        test_in_folder(another_program_or_build_is_refused),
        test_in_folder(stored_answers_that_differ_still_fail_the_sweep),
        test_in_folder(stored_failures_still_fail_the_sweep),
        test_in_folder(a_folder_that_cannot_be_written_is_an_error),
        test_in_folder(a_folder_that_becomes_read_only_keeps_its_rows),
        test_in_folder(it_resumes_after_its_helper_is_killed),
        test_in_folder(a_killed_run_costs_one_row),
        test_in_folder(a_failing_gnuplot_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
