/* What needs no cluster, with the stand-ins of data/slurm for Slurm's commands. The real ones are
 * met in scripts/slurm-test.sh. */
#include "slurm/order.h"
#include "sweep/plan/experiment.h"
#include "tests/support/shell.h"

#define WITH_SLURM "export PATH=\"$SOURCE/harness/tests/data/slurm:$PATH\"; "
#define SWEEP "heist sweep --command 'sh p.sh {n}' --set n=1..2 --repeat 3 --out o"
#define ON_SLURM WITH_SLURM SWEEP " --slurm"
#define UNLIKE "export HWLOC_SYNTHETIC='package:2 core:3 pu:1'; "

/* Its fourth run ends the job, by signalling heist, which is its parent's parent, and itself. */
static const char killed_half_way[] =
    "echo >>count; test $(wc -l <count) = 4 || exit 0\n"
    "kill -TERM $(cut -d ' ' -f 4 /proc/$PPID/stat); kill -TERM $$\n";

static unsigned in_rows(const char *part)
{
    return occurrences(shell(0, "cat o/runs.csv")->out, part);
}

static unsigned submissions(void)
{
    return occurrences(shell(0, "cat submitted")->out, "\n");
}

static void without_sbatch_nothing_is_made(void **state G_GNUC_UNUSED)
{
    assert_contains(
        shell(2, "h=$(command -v heist); PATH=$PWD \"$h\" sweep null --slurm --out o")->err,
        "sbatch, which is not on the PATH");
    shell(0, "test ! -e o");
}

static void a_refusal_is_told_in_sbatchs_words(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    write_text("refusal", "sbatch: error: invalid partition specified: x\n");
    assert_contains(shell(2, ON_SLURM)->err, "refused the job: sbatch: error: invalid partition");
    assert_lacks(shell(0, "rm refusal; " ON_SLURM)->err, "ended before");
    assert_int_equal(in_rows(",ok,"), 6);
}

static void options_pass_through_as_words(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(0, ON_SLURM " --sbatch '-p cpu --comment=\"a $b %%j\"' --sbatch --exclude=z");
    assert_contains(
        shell(0, "cat submitted")->out,
        "[-p][cpu][--comment=a $b %j][--exclude=z][--parsable][--nodes=1][--exclusive]");
    for (const char *const *bad =
             (const char *const[]){"--array=1", "--arr=1", "-N2", "-s", "--exclusive=user",
                                   "--wait", "--", "job.sh", "--time=1 x", "-J \"open", NULL};
         *bad; bad++)
        assert_contains(shell(2, ON_SLURM " --sbatch '%s'", *bad)->err, "--sbatch: ");
    assert_contains(shell(2, SWEEP " --detach")->err, "needs --slurm");
    assert_int_equal(submissions(), 1);
}

static void workloads_are_dealt_out_within_the_array_limit(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *config, *array;
    } cases[] = {
        {"", "[--array=0-3]"},
        {"MaxArraySize = 3\n", "[--array=0-2]"},
        {"MaxArraySize = 9\nSchedulerParameters = defer,max_array_tasks=2\n", "[--array=0-1]"},
        {"MaxArraySize = 0\n", "[--exclusive]\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("config", cases[i].config);
        shell(0, WITH_SLURM "rm -rf o submitted; heist sweep a b c d --command true --repeat 2 "
                            "--slurm --out o");
        assert_contains(shell(0, "cat submitted")->out, cases[i].array);
        assert_int_equal(in_rows(" node=a\n"), 8);
    }
}

static void max_is_the_allocations_and_the_folder_is_as_a_local_one(void **state G_GNUC_UNUSED)
{
    const char *sweep = "heist sweep fib --size 10 --scheduler stealing --repeat 2 --format csv";
    shell(0, WITH_SLURM "%s --threads max --slurm --out o >csv; cmp csv o/runs.csv", sweep);
    shell(0, "%s --threads 1 --out local && test -s o/report.html", sweep);
    shell(0, "for d in o local; do cut -d, -f1-9,13 $d/runs.csv >$d.rows; "
             "head -n 1 $d/summary.csv >>$d.rows; done; cmp o.rows local.rows");
    assert_contains(shell(0, "cat o/run.json")->out, "\"usable_threads\": 1,");
}

static void what_is_queued_or_done_is_not_submitted_again(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    for (int again = 0; again < 2; again++)
        assert_contains(shell(0, "touch hold; " ON_SLURM " --detach")->err, "1 waiting (Priority)");
    shell(0, ON_SLURM " --detach --repeat 9");
    assert_contains(shell(1, "touch outage; " ON_SLURM)->err, "Unable to contact");
    assert_int_equal(submissions(), 1);

    shell(0, "rm hold queue outage; d=$(echo \"$PWD\"/o/slurm/*); "
             "SLURMD_NODENAME=a sh \"$d/job.sh\" heist \"$d\"");
    shell(0, ON_SLURM " --detach && test -s o/report.html && cp o/runs.csv before");
    shell(0, ON_SLURM " --format csv | cmp - before");
    assert_int_equal(submissions(), 1);
    assert_int_equal(in_rows(",ok,"), 6);
}

static void ctrl_c_cancels_the_jobs(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(130, "touch hold; " ON_SLURM " & until test -e queue; do sleep 0.01; done; "
               "kill -INT $!; wait $!");
    assert_contains(shell(0, "cat cancelled")->out, " 7\n");
}

static void the_wait_outlasts_an_outage_of_the_controller(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "");
    shell(1, "touch hold said; " ON_SLURM " 2>said & told() { until grep -q \"$1\" said; do "
             "sleep 0.01; done; }; told waiting; touch outage; told 'trying again'; "
             "rm queue outage; wait $!");
    assert_contains(shell(0, "cat said")->out, "1 workload is incomplete");
    assert_int_equal(submissions(), 1);
}

static void a_killed_job_loses_one_run_and_goes_back_to_its_node(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", killed_half_way);
    write_text("nodes", "a allocated\nb idle\n");
    assert_contains(shell(1, ON_SLURM)->err, "ends: heist: interrupted");
    assert_int_equal(in_rows("node=a"), 3);
    shell(0, "export NODE=b; " ON_SLURM);
    assert_int_equal(in_rows("node=a"), 6);
    assert_int_equal(in_rows(",ok,"), 6);
    shell(0, "test $(wc -l <count) = 7");
}

/* Slurm signals a job's processes one after another. */
static void a_run_that_dies_just_before_its_job_is_no_crash(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo $$ $(cut -d ' ' -f 4 /proc/$PPID/stat) >new; mv new pids; sleep 100");
    shell(1, ON_SLURM " & until test -e pids; do sleep 0.01; done; read run harness <pids; "
                      "kill -TERM $run; sleep 0.05; kill -TERM $harness; wait $!");
    assert_int_equal(in_rows("\n"), 1);
}

static void a_run_during_which_the_job_was_suspended_is_made_again(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count; test $(wc -l <count) = 2 || exit 0\n"
                       "kill -CONT $(cut -d ' ' -f 4 /proc/$PPID/stat); exit 1\n");
    shell(0, ON_SLURM " && test $(wc -l <count) = 7");
    assert_int_equal(in_rows(",ok,"), 6);
}

static void a_like_node_takes_over_from_one_that_is_down(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", killed_half_way);
    write_text("nodes", "a idle*\nb idle\n");
    shell(1, ON_SLURM);
    assert_contains(shell(0, "export NODE=b; " ON_SLURM)->err, "a cannot take");
    assert_int_equal(in_rows("node=a"), 3);
    assert_int_equal(in_rows("node=b"), 3);
    assert_int_equal(occurrences(shell(0, "cat o/summary.csv")->out, "\n"), 1 + 2);
}

static void an_unlike_node_starts_anew_and_is_not_pooled(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", killed_half_way);
    write_text("nodes", "a drained\nb idle\n");
    shell(1, ON_SLURM);
    assert_contains(shell(0, UNLIKE "export NODE=b; " ON_SLURM)->out, "different machines");
    assert_int_equal(in_rows("node=a"), 3);
    assert_int_equal(in_rows("-2p6c"), 6);
    assert_int_equal(occurrences(shell(0, "cat o/summary.csv")->out, "\n"), 1 + 4);
    assert_contains(shell(0, "cat o/report.html")->out, "6 cores");
}

static void more_rounds_extend_a_folder_also_without_its_jobs_files(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count");
    shell(0, ON_SLURM "; cp o/runs.csv before; rm -r o/slurm");
    shell(0, ON_SLURM " --repeat 5 && test $(wc -l <count) = 10");
    shell(0, "head -c $(wc -c <before) o/runs.csv | cmp - before");
    assert_int_equal(in_rows(",ok,"), 10);
    assert_contains(shell(2, "echo true >p.sh; " ON_SLURM)->err, "command/sh");
}

static void rows_of_a_local_sweep_count_on_a_like_node(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "echo >>count");
    shell(0, "export HWLOC_SYNTHETIC='core:1 pu:1'; " SWEEP " && " ON_SLURM " --repeat 4 && " SWEEP
             " --repeat 5 && test $(wc -l <count) = 10");
    assert_int_equal(in_rows("node=a"), 2);
    assert_int_equal(in_rows(",ok,"), 10);
}

static void failed_runs_know_their_node_and_fail_the_sweep(void **state G_GNUC_UNUSED)
{
    write_text("p.sh", "test $1 != 2");
    for (int again = 0; again < 2; again++)
        assert_contains(shell(1, ON_SLURM)->err, "3 runs were");
    assert_int_equal(in_rows("node=a"), 6);
    assert_int_equal(submissions(), 1);
}

static char *random_text(GRand *random)
{
    static const char awkward[] = "'\"\\%$`\n\t 017\xff\xc3";
    GString *text = g_string_new(NULL);
    for (int length = g_rand_int_range(random, 0, 12); length > 0; length--)
        g_string_append_c(text, g_rand_boolean(random)
                                    ? awkward[g_rand_int_range(random, 0, sizeof awkward - 1)]
                                    : (char)g_rand_int_range(random, 1, 256));
    return g_string_free(text, FALSE);
}

static void an_order_keeps_any_text_and_each_workload_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned trial = 1; trial <= 100; trial++) {
        g_auto(order_terms) terms = {.request = g_strdup(""),
                                     .directory = random_text(random),
                                     .experiments = experiment_array_new(),
                                     .sbatch_options = g_new0(char *, 2)};
        terms.sbatch_options[0] = random_text(random);
        experiment *asked = experiment_new();
        g_ptr_array_add(terms.experiments, asked);
        asked->folder = random_text(random);
        experiment_add(asked, OPTION_COMMAND, terms.directory, "");
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (int count = g_rand_int_range(random, 1, 30); count > 0; count--)
            g_ptr_array_add(names, g_strdup_printf("w'\"\\é%d", count));
        unsigned limit = (unsigned)g_rand_int_range(random, 1, 20);

        g_autoptr(order) made = order_create("o", trial, &terms, names, limit, NULL);
        assert_non_null(made);
        const experiment *kept = made->terms.experiments->pdata[0];
        assert_string_equal(kept->folder, asked->folder);
        assert_null(kept->section);
        assert_string_equal(experiment_get(kept, OPTION_COMMAND)->value, terms.directory);
        assert_string_equal(made->terms.directory, terms.directory);
        assert_string_equal(made->terms.sbatch_options[0], terms.sbatch_options[0]);
        assert_int_equal(made->tasks->len, MIN(limit, names->len));
        for (unsigned i = 0; i < names->len; i++) {
            int holders = 0;
            for (unsigned task = 0; task < made->tasks->len; task++)
                holders += g_strv_contains(made->tasks->pdata[task], names->pdata[i]);
            assert_int_equal(holders, 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(without_sbatch_nothing_is_made),
        test_in_folder(a_refusal_is_told_in_sbatchs_words),
        test_in_folder(options_pass_through_as_words),
        test_in_folder(workloads_are_dealt_out_within_the_array_limit),
        test_in_folder(max_is_the_allocations_and_the_folder_is_as_a_local_one),
        test_in_folder(what_is_queued_or_done_is_not_submitted_again),
        test_in_folder(ctrl_c_cancels_the_jobs),
        test_in_folder(the_wait_outlasts_an_outage_of_the_controller),
        test_in_folder(a_killed_job_loses_one_run_and_goes_back_to_its_node),
        test_in_folder(a_run_that_dies_just_before_its_job_is_no_crash),
        test_in_folder(a_run_during_which_the_job_was_suspended_is_made_again),
        test_in_folder(a_like_node_takes_over_from_one_that_is_down),
        test_in_folder(an_unlike_node_starts_anew_and_is_not_pooled),
        test_in_folder(more_rounds_extend_a_folder_also_without_its_jobs_files),
        test_in_folder(rows_of_a_local_sweep_count_on_a_like_node),
        test_in_folder(failed_runs_know_their_node_and_fail_the_sweep),
        test_in_folder(an_order_keeps_any_text_and_each_workload_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
