#include "tests/support/rows.h"

/* Starts one child in its process group and one in a session of its own. */
#define FAMILY "sleep 100 & echo $! >>new; setsid sleep 100 & echo $! $$ >>new; mv new pids; "

static void values_arrive_as_single_words_also_in_the_environment(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo \"heist: seconds=0.25 answer=$T|$#|$1|$2\"");
    const cell_summary *cell = measured(0, "--command 'env T={threads} sh p.sh {size} {x}' "
                                           "--threads 3 --size 1k --set 'x=a $(touch b);'");
    assert_string_equal(cell->cell->answer, "3|2|1000|a $(touch b);");
    assert_true(cell->seconds.value == 0.25);
    assert_false(g_file_test("b", G_FILE_TEST_EXISTS));
}

static void without_a_result_line_the_wall_time_counts(void **state G_GNUC_UNUSED)
{
    assert_true(measured(0, "--command 'sleep 0.05'")->seconds.value >= 0.05);
}

static void a_result_line_is_found_however_it_is_printed(void **state G_GNUC_UNUSED)
{
    const char *const lines[] = {" heist: seconds=0.25\r\n", "heist:seconds=0.25",
                                 "50%\rheist: Seconds=0.25\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        write_text("output", lines[i]);
        assert_true(measured(0, "--command 'cat output'")->seconds.value == 0.25);
    }
    assert_run_ends("--command 'echo heist: answer=5 seconds=0.25'", RUN_FAILED, "must be last");
}

static void a_shells_operators_are_arguments_and_that_is_told(void **state G_GNUC_UNUSED)
{
    assert_contains(shell(0, "heist run --repeat 1 --command 'echo > x'")->err,
                    "'>' as an argument");
    assert_false(g_file_test("x", G_FILE_TEST_EXISTS));
}

static void each_fault_has_its_status(void **state G_GNUC_UNUSED)
{
    assert_run_ends("--command 'sh -c \"echo sorry >&2; exit 3\"'", RUN_FAILED, "code 3: sorry");
    assert_run_ends("--command 'sh -c \"kill -9 $$\"'", RUN_CRASHED, "signal 9");
    assert_run_ends("--command 'sh -c \"kill -STOP $$\"' --timeout 0.1", RUN_TIMEOUT, "time-out");
    assert_run_ends("--command 'echo heist: seconds=1e-300'", RUN_FAILED, "seconds=1e-300");
    assert_run_ends("--command 'yes' --timeout 0.1", RUN_TIMEOUT, "time-out");
    assert_run_ends("--command './{p}' --set p=absent", RUN_FAILED, "./absent");
    shell(0, "printf '#!/bin/sh\\r\\n' >crlf; chmod +x crlf");
    assert_run_ends("--command ./crlf", RUN_FAILED, "CRLF");
}

static void floods_and_reads_of_stdin_do_not_hang(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "cat; head -c 20000000 /dev/zero; yes | head -n 1000000 >&2; echo; "
                       "printf 'heist: seconds=1 answer=done'");
    shell(0, "mkfifo never");
    assert_string_equal(measured(0, "--command 'sh p.sh' 0<>never")->cell->answer, "done");
}

static void peak_memory_is_the_runs_own(void **state G_GNUC_UNUSED)
{
    const char *peaks =
        shell(0, "heist run --command 'dd if=/dev/zero of=/dev/null count=1 bs={n}' "
                 "--set n=1,100M --repeat 3 --format csv | "
                 "awk -F, 'NR > 1 { print $6, ($12 > 90e6) }'")
            ->out;
    assert_int_equal(occurrences(peaks, "n=1 0\n"), 3);
    assert_int_equal(occurrences(peaks, "n=100000000 1\n"), 3);
}

static void nothing_outlives_a_run(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", FAMILY "true");
    measured(0, "--command 'sh p.sh'");
    assert_all_end("pids");
    write_text("p.sh", FAMILY "wait");
    assert_run_ends("--command 'sh p.sh' --timeout 1", RUN_TIMEOUT, "time-out");
    assert_all_end("pids");
}

static void nothing_outlives_the_harness(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", FAMILY "wait");
    for (const int *number = (const int[]){2, 9, 15, 0}; *number; number++) {
        shell(128 + *number,
              "rm -f pids; heist run --command 'sh p.sh' & "
              "until test -e pids; do sleep 0.01; done; kill -%d $!; wait $!",
              *number);
        assert_all_end("pids");
    }
}

static void the_sweep_ends_cleanly_if_its_helper_is_killed(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", FAMILY "kill -9 $PPID; wait");
    assert_contains(shell(1, "heist run --command 'sh p.sh'")->err, "was killed");
    assert_all_end("pids");
}

static void different_answers_for_one_input_are_told(void **state G_GNUC_UNUSED)
{
    const char *line =
        "heist run --repeat 1 --command 'echo heist: n={threads} answer={size}' --threads 1,2";
    assert_lacks(shell(0, "%s --size 1,2", line)->err, "different answers");
    assert_contains(shell(1, "%s --size 1 --command 'echo heist: answer=2'", line)->err,
                    "different answers");
}

static void beside_a_workload_a_command_must_give_its_answer(void **state G_GNUC_UNUSED)
{
    const char *rows = shell(1, "heist run fib --size 10 --repeat 1 --threads 1 --format csv "
                                "--command 'good: echo heist: answer=55' "
                                "--command 'bad: echo heist: answer=54'")
                           ->out;
    assert_contains(rows, "fib,stealing,1,1,10,,1,ok,");
    assert_contains(rows, "fib,good,1,,10,,1,ok,");
    assert_contains(rows, "fib,bad,1,,10,,1,wrong,");
}

static void a_rebuilt_program_is_noticed_however_it_is_named(void **state G_GNUC_UNUSED)
{
    const char *sweep = "PATH=$PWD/bin:$PATH heist sweep --threads 1 --repeat 1 --command";
    const char *commands[] = {"bin/p-{threads}", "sh -c 'true;bin/p-1 {threads}'", "nice p-1"};
    for (int i = 0; i < 3; i++) {
        shell(0, "rm -f bin/p-1; mkdir -p bin; cp /bin/true bin/p-1");
        shell(0, "%s \"%s\" --out o%d", sweep, commands[i], i);
        shell(0, "%s \"%s\" --out o%d", sweep, commands[i], i);
        shell(0, "echo rebuilt >>bin/p-1");
        assert_contains(shell(2, "%s \"%s\" --out o%d", sweep, commands[i], i)->err, "p-1");
    }
}

static void a_report_does_not_pool_two_versions_of_a_program(void **state G_GNUC_UNUSED)
{
    const char *sweep = "heist sweep --command 'sh p.sh' --repeat 2 --out";
    shell(0, "echo 'echo heist: seconds=1' >p.sh; %s old && %s same", sweep, sweep);
    shell(0, "echo 'echo heist: seconds=3' >p.sh; %s new", sweep);
    const char *apart = shell(0, "heist report old new --out a >&2 && cat a/summary.csv")->out;
    assert_int_equal(occurrences(apart, "\n"), 3);
    assert_contains(apart, "results=new");
    assert_contains(shell(0, "cat a/report.html")->out, "Old against new");
    const char *pooled = shell(0, "heist report old same --out b >&2 && cat b/summary.csv")->out;
    assert_int_equal(occurrences(pooled, "\n"), 2);
}

static void a_long_answer_agrees_with_its_stored_self(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo heist: answer=$(seq 5000)");
    const char *sweep = "heist sweep --command 'sh p.sh' --out o --repeat";
    assert_contains(shell(0, "%s 1 && %s 2 && cat o/runs.csv", sweep, sweep)->out, "SHA-1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(values_arrive_as_single_words_also_in_the_environment),
        test_in_folder(without_a_result_line_the_wall_time_counts),
        test_in_folder(a_result_line_is_found_however_it_is_printed),
        test_in_folder(a_shells_operators_are_arguments_and_that_is_told),
        test_in_folder(each_fault_has_its_status),
        test_in_folder(floods_and_reads_of_stdin_do_not_hang),
        test_in_folder(peak_memory_is_the_runs_own),
        test_in_folder(nothing_outlives_a_run),
        test_in_folder(nothing_outlives_the_harness),
        test_in_folder(the_sweep_ends_cleanly_if_its_helper_is_killed),
        test_in_folder(different_answers_for_one_input_are_told),
        test_in_folder(beside_a_workload_a_command_must_give_its_answer),
        test_in_folder(a_rebuilt_program_is_noticed_however_it_is_named),
        test_in_folder(a_report_does_not_pool_two_versions_of_a_program),
        test_in_folder(a_long_answer_agrees_with_its_stored_self),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
