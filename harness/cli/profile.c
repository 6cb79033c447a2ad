/* heist profile: work, span, predicted scaling, a diagnosis and a timeline. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "profile/show/folder.h"
#include "profile/show/words.h"
#include "sweep/plan/list.h"
#include "sweep/plan/sweep_file.h"
#include "sweep/provenance.h"

#include <stdio.h>

enum {
    FEWEST_DEFAULT_CORES = 16
};

static bool gather(const bench_request *given, GPtrArray *experiments, GError **error)
{
    if (is_sweep_file(given->operands[0]))
        return fail_input(error, "%s is a sweep file; profile takes one workload",
                          given->operands[0]);
    experiment *asked = experiment_new();
    g_ptr_array_add(experiments, asked);
    experiment_add(asked, OPTION_WORKLOAD, given->operands[0], "");
    experiment_add(asked, OPTION_SCHEDULER, "shared,stealing,stealing-eager", "");
    experiment_add(asked, OPTION_REPEAT, "3", "");
    experiment_override(asked, given->options);
    experiment_add(asked, OPTION_SCHEDULER, "serial", "");
    return true;
}

static bool is_one_job(const GPtrArray *cells, GError **error)
{
    const cell_key *first = &((const plan_cell *)cells->pdata[0])->key;
    for (unsigned i = 1; i < cells->len; i++) {
        const cell_key *key = &((const plan_cell *)cells->pdata[i])->key;
        if (key->threshold != first->threshold || !cell_key_same_job(key, first))
            return fail_input(error, "profile takes one workload, with one --size, one --threshold "
                                     "and one value for each --set");
    }
    return true;
}

static bool read_cores(GStrv given, const GPtrArray *cells, int64_t *cores, GError **error)
{
    *cores = FEWEST_DEFAULT_CORES;
    for (unsigned i = 0; i < cells->len; i++)
        *cores = CLAMP(((const plan_cell *)cells->pdata[i])->key.threads, *cores, PREDICTED_CORES);
    if (!given || list_integer(given[g_strv_length(given) - 1], 2, PREDICTED_CORES, cores, error))
        return true;
    g_prefix_error(error, "--cores: ");
    return false;
}

static void print_profile(const profile *found, const result_set *measured, bool csv)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (csv)
        profile_put_csv(text, found);
    else
        profile_put_text(text, found, measured);
    fputs(text->str, stdout);
    cli_flush();
}

static exit_code run_profile(bench *self, const experiment *asked, unsigned cores,
                             const char **argv)
{
    const sweep_options *options = &self->plan->options;
    g_autoptr(GError) error = NULL;
    g_autoptr(recorder) rows =
        recorder_in_memory(provenance_full(self->processes, self->plan, self->experiments, argv),
                           self->processes, false);
    fputs("Recording the graph and a timeline.\n", stderr);
    g_autoptr(profile) found = profile_measure(self->processes, self->plan->cells, cores, &error);
    if (found && !experiment_get(asked, OPTION_SCHEDULER))
        profile_spare_memory(found, self->plan->cells);
    /* The lone row of CSV has no speedups. */
    bool scaling = options->out || !options->csv;
    if (!found || (scaling && !bench_measure(self, rows, &error)))
        return cli_error(error);
    if (scaling)
        profile_predict(found, self->plan->cells, recorder_results(rows));
    print_profile(found, recorder_results(rows), options->csv);
    if (options->out && !profile_write(found, recorder_results(rows), options->out, &error))
        return cli_error(error);
    if (options->out) {
        g_autofree char *page = g_build_filename(options->out, PROFILE_PAGE, NULL);
        fprintf(stderr, "The profile is in %s; open %s\n", options->out, page);
    }
    return bench_verdict(self, rows);
}

static exit_code profile_main(int argc, const char **argv)
{
    g_auto(GStrv) cores_given = NULL;
    const struct poptOption options[] = {
        {"cores", 0, POPT_ARG_ARGV, &cores_given, 0,
         "diagnose for this many cores (default 16, or the most --threads)", "N"},
        POPT_TABLEEND};
    const bench_usage usage = {&profile_command, PLAN_ALL_SETTINGS, 1U << OPTION_COMMAND, options};
    g_auto(bench_request) given = {0};
    exit_code code = EXIT_FINE;
    if (!bench_parse(&usage, argc, argv, &given, &code))
        return code;
    if (g_strv_length(given.operands) != 1)
        return cli_misuse(&profile_command, "name one workload from 'heist list', or a file");
    g_autoptr(bench) self = bench_start(&given, gather, usage.defaults, &code);
    if (!self)
        return code;

    g_autoptr(GError) error = NULL;
    const char *out = self->plan->options.out;
    int64_t cores = 0;
    if (!is_one_job(self->plan->cells, &error) ||
        !read_cores(cores_given, self->plan->cells, &cores, &error) ||
        (out && !profile_check_folder(out, &error)))
        return cli_error(error);
    return run_profile(self, given.options, (unsigned)cores, argv);
}

const cli_command profile_command = {
    .name = "profile",
    .summary = "work, span, predicted scaling, a diagnosis and a timeline",
    .usage = "WORKLOAD [OPTIONS]",
    .details =
        "A WORKLOAD is a name from 'heist list', a C or C++ source file, or a .so file, with one\n"
        "size, threshold and set of parameters. Speedup is predicted for 1 to 256 cores.\n"
        "--scheduler, --threads and --repeat choose the points that are measured beside that:\n"
        "by default 3 rounds of shared, stealing and stealing-eager on 1, 2, 4 ... max threads.\n"
        "With --out, DIR gets report.html, charts/, profile.csv, scaling.csv, and trace.json for\n"
        "Perfetto.\n"
        "\n"
        "Examples:\n"
        "  heist profile loop --set serial=20\n"
        "  heist profile mine.c --cores 64 --out results/mine-profile\n"
        "  heist profile mergesort --threshold 100k --format csv\n",
    .main = profile_main,
};
