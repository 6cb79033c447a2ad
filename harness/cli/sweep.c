/* heist sweep: measures, stores and reports. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "cli/sweep_task.h"
#include "report/report.h"
#include "slurm/client.h"
#include "slurm/dispatch.h"
#include "slurm/options.h"
#include "sweep/provenance.h"

#include <stdio.h>
#include <unistd.h>

#define HOW_TO_RESUME "The runs so far are stored in %s; the same command resumes."

typedef struct cluster_request {
    int slurm, detach;
    GStrv sbatch;
} cluster_request;

static void cluster_request_clear(cluster_request *given)
{
    g_strfreev(given->sbatch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cluster_request, cluster_request_clear)

static bool print_stored_rows(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, RUNS_FILE, NULL);
    g_autoptr(GMappedFile) rows = g_mapped_file_new(path, FALSE, error);
    if (rows)
        fwrite(g_mapped_file_get_contents(rows), 1, g_mapped_file_get_length(rows), stdout);
    return rows != NULL;
}

static bool present(const sweep_options *options, const result_set *rows, GError **error)
{
    if (!options->csv)
        bench_print_results(rows);
    else if (!print_stored_rows(options->out, error))
        return false;
    cli_flush();
    if (!report_write((const char *const[]){options->out, NULL}, options->out, error)) {
        g_prefix_error(error, "the runs are stored in %s, but the report failed: ", options->out);
        return false;
    }
    g_autofree char *page = g_build_filename(options->out, REPORT_FILE, NULL);
    fprintf(stderr, "The results are in %s; open %s\n", options->out, page);
    return true;
}

static exit_code sweep_here(bench *self, const char **argv)
{
    const sweep_options *options = &self->plan->options;
    g_autoptr(GError) error = NULL;
    manifest *run = provenance_full(self->processes, self->plan, self->experiments, argv);
    g_autoptr(recorder) rows = recorder_in_folder(options->out, run, self->processes, &error);
    if (!rows)
        return cli_error(error);
    if (!bench_measure(self, rows, &error))
        return cli_fail(EXIT_RUN_FAILED, "%s\n" HOW_TO_RESUME, error->message, options->out);
    bool presented = present(options, recorder_results(rows), &error);
    exit_code code = bench_verdict(self, rows);
    return presented ? code : cli_fail(EXIT_RUN_FAILED, "%s", error->message);
}

static exit_code conclude(const sweep_options *options, const result_set *rows,
                          const dispatch_outcome *outcome)
{
    g_autofree char *conflict = outcome->verdict.conflict;
    if (outcome->incomplete)
        return cli_fail(EXIT_RUN_FAILED, "%u %s incomplete.\n" HOW_TO_RESUME, outcome->incomplete,
                        outcome->incomplete == 1 ? "workload is" : "workloads are", options->out);
    if (outcome->queued) {
        fprintf(stderr, "The jobs go on; the same command collects their results in %s.\n",
                options->out);
        return EXIT_FINE;
    }
    g_autoptr(GError) error = NULL;
    bool presented = present(options, rows, &error);
    exit_code code = bench_verdict_on(outcome->verdict.failed_runs, conflict);
    return presented ? code : cli_fail(EXIT_RUN_FAILED, "%s", error->message);
}

static exit_code sweep_on_slurm(bench *self, const cluster_request *given, const char **argv)
{
    const sweep_options *options = &self->plan->options;
    g_autoptr(GError) error = NULL;
    g_auto(order_terms) terms = {
        .directory = g_get_current_dir(),
        .experiments = g_ptr_array_ref(self->experiments),
        .sbatch_options = sbatch_options_read((const char *const *)given->sbatch, &error),
        .show_output = self->show_output,
        .user = getuid(),
    };
    if (!terms.sbatch_options || !slurm_is_installed(&error))
        return cli_error(error);
    manifest *run = provenance_full(self->processes, self->plan, self->experiments, argv);
    terms.request = dispatch_request(self->experiments, run);
    /* Nothing is measured on this machine, and the nodes make their own cells. */
    run->host = (machine){0};
    json_object_del(run->sweep, "cells");
    g_autoptr(store) rows = store_open(options->out, run, &error);
    if (!rows)
        return cli_error(error);

    dispatch_outcome outcome = {0};
    if (!dispatch_run(rows, self->plan, &terms, given->detach, &outcome, &error))
        return store_results(rows)->rows == 0
                   ? cli_error(error)
                   : cli_fail(error_exit_code(error), "%s\n" HOW_TO_RESUME, error->message,
                              options->out);
    g_clear_pointer(&self->processes, launcher_stop);
    return conclude(options, store_results(rows), &outcome);
}

static exit_code sweep_main(int argc, const char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], ORDER_TASK_OPTION))
        return sweep_task_main(argv[2], argv);
    g_auto(cluster_request) cluster = {0};
    const struct poptOption own[] = {
        {"slurm", 0, POPT_ARG_NONE, &cluster.slurm, 0,
         "measure on a Slurm cluster, as a job array; DIR must be on a shared file system", NULL},
        {"sbatch", 0, POPT_ARG_ARGV, &cluster.sbatch, 0,
         "with --slurm: options for sbatch, such as the partition, account and time", "'OPTIONS'"},
        {"detach", 0, POPT_ARG_NONE, &cluster.detach, 0,
         "with --slurm: submit and leave; the same command collects later", NULL},
        POPT_TABLEEND};
    const bench_usage usage = {&sweep_command, PLAN_ALL_SETTINGS, 0, own};
    exit_code code = EXIT_FINE;
    g_autoptr(bench) self = bench_open(&usage, argc, argv, &code);
    if (!self && cluster.slurm && code == EXIT_FINE)
        fputs("heist: note: each job makes its own cells, with the max of its node\n", stderr);
    if (!self)
        return code;
    if (!self->plan->options.out)
        return cli_misuse(&sweep_command, "--out is missing: name a folder for the results");
    if (!cluster.slurm && (cluster.sbatch || cluster.detach))
        return cli_misuse(&sweep_command, "--%s needs --slurm",
                          cluster.detach ? "detach" : "sbatch");
    return cluster.slurm ? sweep_on_slurm(self, &cluster, argv) : sweep_here(self, argv);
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
    "  heist sweep study.ini --slurm --sbatch '--partition=cpu --time=60' --out results/study\n"
    "  heist sweep --command 'old: ./old {threads}' --command 'new: ./new {threads}' --out ab\n",
    .main = sweep_main,
};
