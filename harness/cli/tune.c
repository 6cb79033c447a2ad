/* heist tune: finds the best scheduler, thread count and threshold. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "report/table.h"
#include "sweep/provenance.h"
#include "tune/advice.h"
#include "tune/tuner.h"

#include <stdio.h>

/* Beside CSV, what is meant for people goes to stderr. */
static void print_text(const GString *text, bool csv)
{
    fputs(text->str, csv ? stderr : stdout);
    cli_flush();
}

static void print_advice(const tune_job *job, const search_result *found, const recorder *rows,
                         bool csv, bool first)
{
    g_autoptr(GString) text = g_string_new(first || csv ? "" : "\n");
    g_autoptr(GString) table = g_string_new(NULL);
    if (csv && first)
        advice_put_csv_header(table);
    if (csv && found->choice != NO_SETTING)
        advice_put_csv_row(table, job, found);
    else
        advice_put_text(text, job, found);
    advice_put_troubles(text, job, found, recorder_results(rows));
    fputs(table->str, stdout);
    print_text(text, csv);
}

static void print_doubts(const recorder *rows, bool csv)
{
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    results_doubts(recorder_results(rows), doubts);
    table_put_doubts(text, TEXT_TERMINAL, doubts);
    print_text(text, csv);
}

static exit_code tune_main(int argc, const char **argv)
{
    const bench_usage usage = {&tune_command, PLAN_WITH_THRESHOLDS,
                               1U << OPTION_OUT | 1U << OPTION_PRECISION | 1U << OPTION_BUDGET,
                               NULL};
    exit_code code = EXIT_FINE;
    g_autoptr(bench) self = bench_open(&usage, argc, argv, &code);
    if (!self)
        return code;

    bool csv = self->plan->options.csv, all_chosen = true;
    g_autoptr(GPtrArray) jobs = tune_jobs(self->plan, launcher_usable_cores(self->processes));
    g_autoptr(runner) measuring = runner_new(self->processes);
    g_autoptr(recorder) rows =
        recorder_in_memory(provenance_brief(self->processes), self->processes, false);
    for (unsigned i = 0; i < jobs->len; i++) {
        g_auto(search_result) found = {0};
        g_autoptr(GError) error = NULL;
        if (!tuner_run(jobs->pdata[i], measuring, rows, &found, &error))
            return cli_error(error);
        print_advice(jobs->pdata[i], &found, rows, csv, i == 0);
        all_chosen &= found.choice != NO_SETTING;
    }
    print_doubts(rows, csv);
    code = bench_verdict(self, rows);
    return all_chosen ? code : cli_fail(EXIT_RUN_FAILED, "there is no setting to choose");
}

const cli_command tune_command = {
    .name = "tune",
    .summary = "find the best scheduler, threads and threshold",
    .usage = "WORKLOAD [OPTIONS]",
    .details = BENCH_HELP
    "By default it tries plain and every scheduler that suits the workload, on 1, 2, 4 ... max\n"
    "threads, with thresholds from 1 up to the size. It takes at most a quarter of the runs\n"
    "of a sweep of --repeat rounds: raise that on a noisy machine. Runs far slower than the\n"
    "best are cut off, and a setting that fails or gives a wrong answer is never chosen.\n"
    "\n"
    "Examples:\n"
    "  heist tune mergesort\n"
    "  heist tune mine.c --scheduler stealing --format csv\n"
    "  heist tune --command './solver -j {threads} -b {threshold}' --threshold '16..4096*2'\n",
    .main = tune_main,
};
