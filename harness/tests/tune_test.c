/* `heist tune` as a user runs it. The programs report their own times, so the best is known. */
#include "tests/support/shell.h"

#define TUNE "heist tune --command 'sh p.sh {threads} {threshold}' --threads 1..4 --threshold 1..6 "
#define CHOICE " --format csv >row; code=$?; tail -n +2 row | cut -d, -f2-4; exit $code"

/* Fastest on 3 threads with threshold 2, unless `before` changes $time or $answer. */
static void write_program(const char *before)
{
    g_autofree char *text =
        g_strdup_printf("echo >>runs; answer=7\n"
                        "time=$((100 + 20 * (($1 - 3) * ($1 - 3) + ($2 - 2) * ($2 - 2))))\n"
                        "%s\necho heist: seconds=${time}e-3 answer=$answer\n",
                        before);
    write_text("p.sh", text);
}

static void the_row_has_the_choice_its_gain_and_the_runs_made(void **state G_GNUC_UNUSED)
{
    write_program("");
    assert_contains(shell(0, TUNE "--format csv | tee row")->out,
                    "workload,scheduler,threads,threshold,size,params,seconds,default_seconds,gain,"
                    "gain_low,gain_high,threads_low,threads_high,threshold_low,threshold_high,"
                    "settings,tied,runs\ncommand,sh,3,2,,,0.1,0.14,1.4,1.4,1.4,3,3,2,2,24,0,");
    shell(0, "told=$(tail -n 1 row | cut -d, -f18); test $(wc -l <row) = 2 && "
             "test $(wc -l <runs) -le $told && test $told -le 60");
}

static void a_plateau_is_told_as_a_range(void **state G_GNUC_UNUSED)
{
    write_program("time=$(($1 >= 3 && $2 >= 2 && $2 <= 5 ? 100 : 300))");
    const char *text = shell(0, TUNE "| tr -s ' '")->out;
    assert_contains(text, "tie sh 3 .. 4 2 .. 5\n");
    assert_contains(text, "7 cannot be told from the choice");
}

static void a_setting_that_fails_or_differs_is_not_chosen(void **state G_GNUC_UNUSED)
{
    write_program("case $1$2 in 11) time=1 answer=8;; 12) exit 3;; 13) kill -9 $$;; esac");
    const shell_outcome *ended = shell(1, TUNE CHOICE);
    assert_string_equal(ended->out, "sh,3,2\n");
    assert_contains(ended->err, "threshold 1: its answer '8' is not that of most");
    assert_contains(ended->err, "threshold 2: failed");
    assert_contains(ended->err, "threshold 3: crashed");
}

static void the_default_can_be_outvoted_too(void **state G_GNUC_UNUSED)
{
    write_program("test $1$2 != 43 || { time=1 answer=8; }");
    const char *text = shell(1, TUNE ">text; code=$?; tr -s ' ' <text; exit $code")->out;
    assert_contains(text, "choice sh 3 2");
    assert_contains(text, "unknown, since it failed");
}

static void a_wrong_answer_loses_to_a_workload(void **state G_GNUC_UNUSED)
{
    assert_string_equal(shell(1, "heist tune fib --size 10 --threshold 5 --scheduler serial "
                                 "--command 'echo heist: seconds=1e-12 answer=54'" CHOICE)
                            ->out,
                        "serial,1,5\n");
}

static void a_setting_that_hangs_is_cut_off_and_is_no_failure(void **state G_GNUC_UNUSED)
{
    write_program("test $1$2 != 16 || sleep 1000");
    assert_contains(shell(0, TUNE)->out, "cut off as far slower");
}

static void without_a_working_setting_there_is_no_row(void **state G_GNUC_UNUSED)
{
    const shell_outcome *ended = shell(1, "heist tune --command 'false {threads}'" CHOICE);
    assert_string_equal(ended->out, "");
    assert_contains(ended->err, "no setting to choose");
    shell(1, "heist tune --command 'sleep 100' --timeout 0.05");
    shell(2, "heist tune");
}

static void each_size_is_tuned_by_itself(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo heist: seconds=$(($1 == $2 ? 1 : 2))");
    assert_string_equal(
        shell(0, "heist tune --command 'sh p.sh {threshold} {size}' --size 4,16" CHOICE)->out,
        "sh,1,4\nsh,1,16\n");
}

static const char *thresholds_tried(const char *arguments)
{
    return shell(0,
                 "heist tune %s --scheduler serial --dry-run | sed -n 's/.*threshold //p' | xargs",
                 arguments)
        ->out;
}

static void thresholds_climb_to_the_size_unless_they_are_listed(void **state G_GNUC_UNUSED)
{
    assert_string_equal(thresholds_tried("fib --size 20"), "1 2 4 8 16 20\n");
    assert_string_equal(thresholds_tried("range-sum --size 5000"),
                        "3000 1 4 16 64 256 1024 4096 5000\n");
    assert_string_equal(thresholds_tried("fib --threshold 3,5"), "3 5\n");
    assert_string_equal(thresholds_tried("sleepers"), "\n");
    assert_contains(
        thresholds_tried("--command 'echo {threshold} {size}' --size 9223372036854775807"),
        " 9223372036854775807\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_row_has_the_choice_its_gain_and_the_runs_made),
        test_in_folder(a_plateau_is_told_as_a_range),
        test_in_folder(a_setting_that_fails_or_differs_is_not_chosen),
        test_in_folder(the_default_can_be_outvoted_too),
        test_in_folder(a_wrong_answer_loses_to_a_workload),
        test_in_folder(a_setting_that_hangs_is_cut_off_and_is_no_failure),
        test_in_folder(without_a_working_setting_there_is_no_row),
        test_in_folder(each_size_is_tuned_by_itself),
        test_in_folder(thresholds_climb_to_the_size_unless_they_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
