/* `heist report`, on made-up results whose right findings are known. */
#include "tests/support/shell.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define HEADER \
    "workload,scheduler,threads,threshold,size,params,round,status,message,seconds,metrics\n"

/* Appends a cell, "workload,scheduler,threads,threshold,size,params", with 1% of noise. */
static void add_cell(const char *path, const char *cell, double seconds, unsigned rounds,
                     const char *metrics)
{
    bool is_new = access(path, F_OK) != 0;
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    fputs(is_new ? HEADER : "", file);
    g_autoptr(GRand) noise = g_rand_new_with_seed(g_str_hash(cell));
    for (unsigned round = 1; round <= rounds; round++)
        fprintf(file, "%s,%u,ok,,%g,%s\n", cell, round,
                seconds * g_rand_double_range(noise, 0.99, 1.01), metrics);
    assert_int_equal(fclose(file), 0);
}

static void add_timed(const char *cell, double seconds)
{
    add_cell("in.csv", cell, seconds, 15, "");
}

/* A gnuplot that runs `script` instead, for commands that start with FAKE. */
#define FAKE "PATH=$PWD/bin:$PATH "
static void fake_gnuplot(const char *script)
{
    shell(0,
          "mkdir -p bin && printf '#!/bin/sh\\n%%s\\n' '%s' >bin/gnuplot && chmod +x bin/gnuplot",
          script);
}

/* The page, made without the time that drawing takes. */
#define NO_GNUPLOT "heist=$(command -v heist); PATH=/nonexistent $heist "
static char *page_of_input(void)
{
    shell(0, NO_GNUPLOT "report in.csv --out out");
    return read_text("out/report.html");
}

static void every_kind_of_chart_comes_in_three_formats(void **state G_GNUC_UNUSED)
{
    const char *split = "busy_seconds=0.5 searching_seconds=0.1 worker_0_busy_seconds=0.2";
    add_timed("w,plain,1,,100,", 1);
    add_timed("w,plain,1,,10,", 0.1);
    add_cell("in.csv", "w,stealing,1,5,100,", 1.2, 8, split);
    add_cell("in.csv", "w,stealing,2,5,100,", 0.6, 8, split);
    add_cell("in.csv", "w,stealing,1,50,100,", 1.1, 8, split);
    add_cell("in.csv", "w,stealing,2,50,100,", 0.5, 8, split);
    assert_string_equal(shell(0, "heist report in.csv --out out")->err, "");
    shell(0, "cd out/charts && for kind in schedulers speedup efficiency threshold breakdown "
             "distribution heatmap-stealing; do for format in svg png pdf gp dat; do "
             "test -s w-$kind-size-100.$format || exit 1; done; done; test -s w-time-by-size.png");
    assert_lacks(shell(0, "ls out/charts")->out, "worker");
    assert_contains(shell(0, "cat out/charts/w-speedup-size-100.svg")->out, "ideal");
    g_autofree char *html = read_text("out/report.html");
    assert_int_equal(occurrences(html, "<img "),
                     strtoul(shell(0, "ls out/charts/*.svg | wc -l")->out, NULL, 10));
    assert_lacks(html, "http");
}

static void the_breakdown_counts_recording_forks_as_scheduling(void **state G_GNUC_UNUSED)
{
    add_cell("in.csv", "w,serial,1,,,", 1, 6, "");
    add_cell("in.csv", "w,shared,2,,,", 2, 6, "busy_seconds=4 tasks_recorded=1e8");
    add_cell("in.csv", "w,stealing,2,,,", 2, 6, "busy_seconds=4 tasks_recorded=4e5");
    shell(0, "heist report in.csv --out out");
    const char *work =
        shell(0, "awk 'NR == 2 || NR == 3 { printf \"%%.2f \", $5 }' out/charts/w-breakdown.dat")
            ->out;
    assert_string_equal(work, "0.25 0.90 ");
}

static void metrics_are_charted_against_swept_parameters(void **state G_GNUC_UNUSED)
{
    add_cell("in.csv", "q,fibers,2,,9,work=1ms", 2, 6, "backlog_max=0 late_seconds=0.007");
    add_cell("in.csv", "q,fibers,2,,9,work=200us", 1, 6, "backlog_max=0 late_seconds=0.003");
    add_cell("in.csv", "p,fibers,2,,9,stack=own", 1, 6, "bytes_each=4300");
    add_cell("in.csv", "p,fibers,2,,9,stack=compact", 1, 6, "bytes_each=470");
    shell(0, "heist report in.csv --out out && test -s out/charts/q-backlog-max-by-work.svg");
    assert_contains(shell(0, "cat out/charts/q-late-by-work.dat")->out,
                    "0.0002 0 0.003 0.003 0.003\n0.001 0 0.007 0.007 0.007\n");
    const char *bars = shell(0, "cat out/charts/p-bytes-each-by-stack.svg")->out;
    assert_contains(bars, "compact");
    assert_contains(bars, "470 B");
    assert_contains(bars, "bytes each (kB)");
}

static void findings_name_the_winner_and_where_scaling_stops(void **state G_GNUC_UNUSED)
{
    add_timed("w,plain,1,,,", 1);
    add_timed("w,stealing,1,,,", 1.1);
    add_timed("w,stealing,2,,,", 0.5);
    add_timed("w,stealing,4,,,", 0.8);
    g_autofree char *html = page_of_input();
    assert_contains(html, "Fastest is stealing on 2 threads");
    assert_contains(html, "the speed of plain");
    assert_contains(html, "Next comes stealing on 4 threads");
    assert_contains(html, "scaling stops at 2 threads");
}

static void findings_rank_the_values_of_a_parameter(void **state G_GNUC_UNUSED)
{
    add_timed("w,plain,1,,9,k=1 style=latch", 3);
    add_timed("w,stealing,2,,9,k=1 style=latch", 2);
    add_timed("w,plain,1,,9,k=1 style=split", 4);
    add_timed("w,stealing,2,,9,k=1 style=split", 1);
    add_timed("w,stealing,2,,5,k=1 style=split", 0.1);
    g_autofree char *clear = page_of_input();
    assert_contains(clear, "k=1 style=*");
    assert_contains(clear, "The fastest value is style=split");
    assert_contains(clear, "Slower: latch takes ");
    assert_lacks(clear, "size=5, at");

    add_timed("w,shared,2,,9,k=1 style=heap", 1);
    g_autofree char *tied = page_of_input();
    assert_lacks(tied, "The fastest value");
    assert_contains(tied, "These rounds cannot tell it from ");
    assert_contains(tied, "Slower: latch takes ");
}

static void equal_cells_are_a_tie(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    add_timed("w,shared,2,,,", 1);
    g_autofree char *html = page_of_input();
    assert_contains(html, "A tie.");
    assert_lacks(html, "Fastest is");
}

static void too_few_rounds_are_undecided(void **state G_GNUC_UNUSED)
{
    add_cell("in.csv", "w,stealing,1,,,", 2, 2, "");
    add_cell("in.csv", "w,stealing,2,,,", 1, 2, "");
    g_autofree char *html = page_of_input();
    assert_contains(html, "Undecided.");
    assert_contains(html, "2 settings take 4 rounds");
    assert_lacks(html, "Fastest is");
    assert_lacks(html, "scaling stops");
}

static void noise_is_not_taken_for_the_end_of_scaling(void **state G_GNUC_UNUSED)
{
    shell(0, "echo workload,scheduler,threads,round,seconds >in.csv; for r in $(seq 12); do "
             "echo w,s,1,$r,$r; echo w,s,2,$r,$((13 - r)); done >>in.csv");
    g_autofree char *html = page_of_input();
    assert_contains(html, "More rounds would show how far s scales");
}

static void failures_are_told_and_never_plotted(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    shell(0, "echo 'w,shared,2,,,,1,crashed,<b>boom,,' >>in.csv && "
             "echo 'v,go,2,,,,1,skipped,install go,,' >>in.csv && heist report in.csv --out out");
    g_autofree char *html = read_text("out/report.html");
    assert_contains(html, "1 of 1 run crashed: &lt;b&gt;boom");
    assert_contains(html, "install go");
    assert_contains(html, "No run gave a time.");
    shell(1, "grep -q shared out/charts/*.svg");
}

static void two_inputs_are_shown_as_old_against_new(void **state G_GNUC_UNUSED)
{
    add_cell("old.csv", "w,stealing,2,,,", 1, 15, "");
    add_cell("new.csv", "w,stealing,2,,,", 1.5, 15, "");
    shell(0, "heist report old.csv new.csv --out out");
    assert_contains(shell(0, "cat out/charts/old-against-new.svg")->out, "1.50×");
}

static void without_gnuplot_the_rest_is_stored(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    assert_contains(shell(0, NO_GNUPLOT "report in.csv --out out")->err, "gnuplot-nox");
    shell(0, "test -s out/summary.csv && grep -q gnuplot-nox out/report.html");
}

static void a_gnuplot_that_misbehaves_is_an_error(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"echo no terminal >&2; exit 3", "exit code 3: no terminal"},
        {"kill -9 $$", "killed"},
        {"exit 0", "missing or incomplete"},
        {"echo \"<svg><text></svg>           \" >w-schedulers.svg", "w-schedulers.svg"},
        /* Files cut short, as on a full disk. */
        {"PATH=${PATH#*:} gnuplot \"$@\"; truncate -s -20 *.png", "w-schedulers.png"},
        {"PATH=${PATH#*:} gnuplot \"$@\"; truncate -s -20 *.pdf", "w-schedulers.pdf"},
    };
    add_timed("w,stealing,2,,,", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        fake_gnuplot(cases[i][0]);
        assert_contains(shell(1, "rm -rf out; " FAKE "heist report in.csv --out out")->err,
                        cases[i][1]);
        shell(0, "test -s out/summary.csv && grep -q 'Charts are missing' out/report.html");
    }
}

static void gnuplot_runs_once_and_without_the_users_settings(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    fake_gnuplot("echo run >>../../calls; PATH=${PATH#*:} exec gnuplot \"$@\"");
    shell(0, "echo nonsense >.gnuplot; HOME=$PWD " FAKE "heist report in.csv --out out");
    assert_string_equal(shell(0, "cat calls")->out, "run\n");
}

static void a_failed_write_keeps_the_earlier_page(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    g_autofree char *before = page_of_input();
    assert_contains(shell(1, "ulimit -f 2; heist report in.csv --out out")->err, "cannot write");
    g_autofree char *after = read_text("out/report.html");
    assert_string_equal(before, after);
}

static void a_read_only_folder_is_an_error(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    shell(0, "mkdir -m 555 out; mkdir -p other/charts; chmod 555 other/charts");
    assert_contains(shell(1, UNPRIVILEGED "heist report in.csv --out out")->err, "denied");
    assert_contains(shell(1, UNPRIVILEGED "heist report in.csv --out other")->err, "denied");
    shell(0, "test -s other/summary.csv && grep -q 'Charts are missing' other/report.html");
}

static void what_is_left_out_or_looks_like_a_slip_is_told(void **state G_GNUC_UNUSED)
{
    write_text("in.csv", "workload,scheduler,threads,seconds\n"
                         "fib,a,1,1\nFIB,a,1,1\nfib,a\u00A0,1,1\nfib,b,1,-1\n");
    const char *said = shell(0, NO_GNUPLOT "report in.csv --out out")->err;
    assert_contains(said, "in.csv:5: the time is negative");
    assert_contains(said, "'fib' and 'FIB' are spelled differently");
    assert_contains(said, "two schedulers");
}

static void an_input_may_be_a_named_pipe(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    shell(0, "mkfifo pipe; cat in.csv >pipe & " NO_GNUPLOT "report in.csv pipe --out out");
    assert_contains(shell(0, "cat out/summary.csv")->out, "w,stealing,2,,,,,30,");
}

static void users_files_are_never_replaced(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    shell(0, "mkdir -p a b c/charts && echo mine | tee a/report.html c/charts/w-schedulers.png && "
             "cp in.csv b/summary.csv");
    assert_contains(shell(2, "heist report in.csv --out a")->err, "report.html");
    assert_contains(shell(2, "heist report b/summary.csv --out b")->err, "summary.csv");
    shell(0, "heist report in.csv --out c && test -s c/charts/w-schedulers-2.png");
    shell(0, "cmp in.csv b/summary.csv && grep -x mine a/report.html && "
             "grep -x mine c/charts/w-schedulers.png");
}

static void a_second_report_replaces_only_unedited_charts(void **state G_GNUC_UNUSED)
{
    add_cell("first.csv", "w,stealing,2,,,", 1, 6, "");
    add_cell("second.csv", "v,stealing,2,,,", 1, 6, "");
    shell(0, "heist report first.csv --out out && echo '# mine' >>out/charts/w-schedulers.gp && "
             "heist report second.csv --out out");
    const char *files = shell(0, "ls out/charts")->out;
    assert_contains(files, "w-schedulers.png");
    assert_contains(files, "v-schedulers.png");
    assert_lacks(files, "w-distribution");
}

static void a_huge_report_is_bounded_and_says_so(void **state G_GNUC_UNUSED)
{
    shell(0,
          "awk 'BEGIN { print \"workload,scheduler,threads,seconds\"; for (i = 0; i < 10000; i++) "
          "print \"w\" i %% 125 \",stealing,\" int(i / 125) + 1 \",\" 1 + i }' >in.csv");
    g_autofree char *html = page_of_input();
    assert_contains(html, "the first 100 of 125 workloads");
    assert_contains(html, "the best 30 of 80 cells");
    assert_contains(html, "Some charts are left out");
    assert_string_equal(shell(0, "ls out/charts/*.gp | wc -l")->out, "150\n");
    assert_string_equal(shell(0, "wc -l <out/summary.csv")->out, "10001\n");
}

static void bad_usage_writes_nothing(void **state G_GNUC_UNUSED)
{
    add_timed("w,stealing,2,,,", 1);
    assert_contains(shell(2, "heist report --out out")->err, "CSV");
    assert_contains(shell(2, "heist report in.csv")->err, "--out");
    assert_contains(shell(2, "heist report absent.csv --out out")->err, "absent.csv");
    assert_contains(shell(2, "heist report in.csv --out in.csv")->err, "in.csv");
    assert_string_equal(shell(0, "ls")->out, "in.csv\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_kind_of_chart_comes_in_three_formats),
        test_in_folder(the_breakdown_counts_recording_forks_as_scheduling),
        test_in_folder(metrics_are_charted_against_swept_parameters),
        test_in_folder(findings_name_the_winner_and_where_scaling_stops),
        test_in_folder(findings_rank_the_values_of_a_parameter),
        test_in_folder(equal_cells_are_a_tie),
        test_in_folder(too_few_rounds_are_undecided),
        test_in_folder(noise_is_not_taken_for_the_end_of_scaling),
        test_in_folder(failures_are_told_and_never_plotted),
        test_in_folder(two_inputs_are_shown_as_old_against_new),
        test_in_folder(without_gnuplot_the_rest_is_stored),
        test_in_folder(a_gnuplot_that_misbehaves_is_an_error),
        test_in_folder(gnuplot_runs_once_and_without_the_users_settings),
        test_in_folder(a_failed_write_keeps_the_earlier_page),
        test_in_folder(a_read_only_folder_is_an_error),
        test_in_folder(what_is_left_out_or_looks_like_a_slip_is_told),
        test_in_folder(an_input_may_be_a_named_pipe),
        test_in_folder(users_files_are_never_replaced),
        test_in_folder(a_second_report_replaces_only_unedited_charts),
        test_in_folder(a_huge_report_is_bounded_and_says_so),
        test_in_folder(bad_usage_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
