/* heist sweep: measures, stores and reports. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "report/report.h"
#include "sweep/provenance.h"

#include <stdio.h>

static bool print_stored_rows(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, RUNS_FILE, NULL);
    g_autoptr(GMappedFile) rows = g_mapped_file_new(path, FALSE, error);
    if (rows)
        fwrite(g_mapped_file_get_contents(rows), 1, g_mapped_file_get_length(rows), stdout);
    return rows != NULL;
}

static bool present(const sweep_options *options, const recorder *rows, GError **error)
{
    if (!options->csv)
        bench_print_table(rows);
    else if (!print_stored_rows(options->out, error))
        return false;
    cli_flush();
    if (!report_write((const char *const[]){options->out, NULL}, options->out, error)) {
        g_prefix_error(error, "the runs are stored in %s, but the report failed: ", options->out);
        return false;
    }
    g_autofree char *page = g_build_filename(options->out, "report.html", NULL);
    fprintf(stderr, "The results are in %s; open %s\n", options->out, page);
    return true;
}

static cli_exit sweep_main(int argc, const char **argv)
{
    const bench_usage usage = {&sweep_command, PLAN_ALL_SETTINGS, 0, NULL};
    cli_exit code = CLI_FINE;
    g_autoptr(bench) self = bench_open(&usage, argc, argv, &code);
    if (!self)
        return code;
    const sweep_options *options = &self->plan->options;
    if (!options->out)
        return cli_misuse(&sweep_command, "--out is missing: name a folder for the results");

    g_autoptr(GError) error = NULL;
    manifest *run = provenance_full(self->processes, self->plan, self->experiments, argv);
    g_autoptr(recorder) rows = recorder_in_folder(options->out, run, self->processes, &error);
    if (!rows)
        return cli_error(error);
    if (!bench_measure(self, rows, &error))
        return cli_fail(CLI_FAILED,
                        "%s\nThe runs so far are stored in %s; the same command resumes.",
                        error->message, options->out);
    bool presented = present(options, rows, &error);
    code = bench_verdict(self, rows);
    return presented ? code : cli_fail(CLI_FAILED, "%s", error->message);
}

const cli_command sweep_command = {
    .name = "sweep",
    .summary = "measure, store and report; run again, it resumes",
    .usage = "WORKLOAD...|FILE.ini [OPTIONS] --out DIR",
    .details = BENCH_HELP
    "By default it makes 10 rounds of plain and every scheduler that suits the workload, on\n"
    "1, 2, 4 ... max threads. DIR gets runs.csv, summary.csv, run.json, charts/ and\n"
    "report.html. Stored rows are never replaced: more rounds or cells extend the folder.\n"
    "\n"
    "Examples:\n"
    "  heist sweep fib --out results/fib\n"
    "  heist sweep range-sum --threshold '100..10M*10' --out results/sum\n"
    "  heist sweep fib --scheduler stealing,tbb,rayon --out results/peers\n"
    "  heist sweep mine.c --out results/mine\n"
    "  heist sweep study.ini --repeat 20 --dry-run\n"
    "  heist sweep --command 'old: ./old {threads}' --command 'new: ./new {threads}' --out ab\n",
    .main = sweep_main,
};
