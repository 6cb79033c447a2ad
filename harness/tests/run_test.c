#include "tests/support/rows.h"

#include <math.h>

static void every_scheduler_gives_the_answer(void **state G_GNUC_UNUSED)
{
    const char *rows = shell(0, "heist run fib --size 15 --threads 3 --repeat 2 --format csv "
                                "--scheduler plain,serial,shared,stealing,stealing-eager,fibers")
                           ->out;
    assert_int_equal(occurrences(rows, ",ok,"), 12);
    assert_int_equal(occurrences(rows, ",610,"), 12);
    assert_string_equal(shell(0, "ls")->out, "");
}

static void counters_are_those_of_one_timed_repetition(void **state G_GNUC_UNUSED)
{
    const cell_summary *cell =
        measured(0, "fib --size 10 --scheduler stealing-eager --threads 2 --warmup 3");
    assert_true(summary_metric(cell, "tasks_recorded") == 88); /* fib(11) - 1 calls fork */
    assert_true(summary_metric(cell, "busy_seconds") > 0);
    assert_true(summary_metric(cell, "worker_1_idle_seconds") >= 0);
    assert_true(isnan(summary_metric(cell, "worker_2_idle_seconds")) != 0);
}

static void work_that_waits_is_timed_once(void **state G_GNUC_UNUSED)
{
    const cell_summary *cell = measured(0, "sleepers --size 4 --set sleep=1ms --threads 1");
    assert_true(summary_metric(cell, "repetitions") == 1);
    assert_true(cell->seconds.value >= 0.004);
    assert_run_ends("sleepers --scheduler plain", RUN_SKIPPED, "no plain version");
}

static void pinned_runs_are_cells_of_their_own(void **state G_GNUC_UNUSED)
{
    assert_string_equal(measured(0, "null --pin")->cell->key.params, "pin=yes");
}

static void each_round_runs_each_cell_once_in_a_new_order(void **state G_GNUC_UNUSED)
{
    shell(0, "heist run --command 'sh -c \"echo {n} >>log\"' --set n=1..20 --repeat 3; "
             "split -l 20 log round; seq 20 >all");
    shell(0, "for r in aa ab ac; do sort -n round$r | cmp - all || exit; done");
    shell(1, "cmp roundaa roundab");
}

static void precision_adds_rounds_until_it_is_reached_or_the_budget_ends(void **state G_GNUC_UNUSED)
{
    /* Equal times have an interval as soon as there is one at all. */
    assert_int_equal(
        measured(0, "--command 'echo heist: seconds=1' --precision 1%")->cell->samples->len, 6);
    const char *said = shell(0, "heist run --command 'sh -c \"echo heist: seconds=$$\"' "
                                "--precision 1e-9%% --budget 0.05")
                           ->err;
    assert_contains(said, "budget");
}

static void progress_is_plain_lines_without_a_terminal(void **state G_GNUC_UNUSED)
{
    const shell_outcome *run = shell(0, "heist run null --repeat 3");
    assert_contains(run->err, "3/3 runs");
    assert_lacks(run->err, "\r");
    assert_contains(run->out, "stealing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_scheduler_gives_the_answer),
        test_in_folder(counters_are_those_of_one_timed_repetition),
        test_in_folder(work_that_waits_is_timed_once),
        test_in_folder(pinned_runs_are_cells_of_their_own),
        test_in_folder(each_round_runs_each_cell_once_in_a_new_order),
        test_in_folder(precision_adds_rounds_until_it_is_reached_or_the_budget_ends),
        test_in_folder(progress_is_plain_lines_without_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
