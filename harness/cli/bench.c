#include "cli/bench.h"

#include "cli/dry_run.h"
#include "report/table.h"
#include "sweep/measure/answers.h"
#include "sweep/measure/preflight.h"
#include "sweep/plan/sweep_file.h"
#include "sweep/rounds.h"

#include <stdio.h>

typedef struct arguments {
    GStrv values[OPTION_COUNT]; /* popt collects each option's, in order */
    int pin;
} arguments;

static void arguments_clear(arguments *given)
{
    for (option_id option = 0; option < OPTION_COUNT; option++)
        g_strfreev(given->values[option]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arguments, arguments_clear)

static bool parse(const bench_usage *usage, int argc, const char **argv, arguments *given,
                  bench_request *request, exit_code *code)
{
    struct poptOption table[OPTION_COUNT + 4] = {0}, *next = table;
    for (option_id option = OPTION_WORKLOAD + 1; option < OPTION_COUNT; option++) {
        const option_info *info = &option_table[option];
        if (usage->without & 1U << option)
            continue;
        *next++ =
            option == OPTION_PIN
                ? (struct poptOption){info->name, 0,          POPT_ARG_NONE, &given->pin,
                                      0,          info->help, NULL}
                : (struct poptOption){info->name, 0,          POPT_ARG_ARGV, &given->values[option],
                                      0,          info->help, info->argument};
    }
    *next++ = (struct poptOption){
        "dry-run", 0, POPT_ARG_NONE, &request->dry_run, 0, "list the cells, and run nothing", NULL};
    *next++ = (struct poptOption){"show-output",
                                  0,
                                  POPT_ARG_NONE,
                                  &request->show_output,
                                  0,
                                  "copy what the runs print to stderr",
                                  NULL};
    if (usage->own)
        *next = (struct poptOption){.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = (void *)usage->own};
    request->operands = cli_parse(usage->command, argc, argv, table, code);
    return request->operands != NULL;
}

static experiment *options_given(const arguments *given)
{
    experiment *options = experiment_new();
    for (option_id option = 0; option < OPTION_COUNT; option++) {
        g_autofree char *origin = g_strconcat("--", option_table[option].name, NULL);
        for (char **value = given->values[option]; value && *value; value++)
            experiment_add(options, option, *value, origin);
    }
    if (given->pin)
        experiment_add(options, OPTION_PIN, "yes", "--pin");
    return options;
}

bool bench_parse(const bench_usage *usage, int argc, const char **argv, bench_request *request,
                 exit_code *code)
{
    g_auto(arguments) given = {0};
    if (!parse(usage, argc, argv, &given, request, code))
        return false;
    request->options = options_given(&given);
    return true;
}

void bench_request_clear(bench_request *request)
{
    g_strfreev(request->operands);
    g_clear_pointer(&request->options, experiment_free);
}

/* The sections of the sweep files, and one experiment for all other operands. */
static bool gather(const bench_request *given, GPtrArray *experiments, GError **error)
{
    g_autoptr(experiment) named = experiment_new();
    for (char **operand = given->operands; *operand; operand++) {
        if (!is_sweep_file(*operand))
            experiment_add(named, OPTION_WORKLOAD, *operand, "");
        else if (!sweep_file_read(*operand, experiments, error))
            return false;
    }
    if (named->settings->len > 0 || experiments->len == 0)
        g_ptr_array_add(experiments, g_steal_pointer(&named));
    for (unsigned i = 0; i < experiments->len; i++)
        experiment_override(experiments->pdata[i], given->options);
    return true;
}

static bool prepare(bench *self, const bench_request *given, bench_gather *collect,
                    plan_defaults defaults, GError **error)
{
    self->processes = launcher_start(given->show_output, error);
    if (self->processes && given->job_cpus)
        launcher_enter_job(self->processes, given->job_cpus);
    if (!self->processes || !collect(given, self->experiments, error))
        return false;
    self->plan = plan_new(self->experiments, defaults, self->processes, error);
    for (unsigned i = 0; self->plan && i < self->plan->notes->len; i++)
        fprintf(stderr, "heist: note: %s\n", (const char *)self->plan->notes->pdata[i]);
    return self->plan && preflight_settings(self->plan, self->processes, error) &&
           (given->dry_run || preflight_programs(self->plan, error));
}

bench *bench_start(const bench_request *given, bench_gather *collect, plan_defaults defaults,
                   exit_code *code)
{
    bench *self = g_new(bench, 1);
    *self = (bench){.experiments = experiment_array_new(), .show_output = given->show_output};
    g_autoptr(GError) error = NULL;
    *code = prepare(self, given, collect, defaults, &error) ? EXIT_FINE : cli_error(error);
    if (*code == EXIT_FINE && !given->dry_run)
        return self;
    if (*code == EXIT_FINE)
        dry_run_print(self->plan);
    bench_free(self);
    return NULL;
}

bench *bench_open(const bench_usage *usage, int argc, const char **argv, exit_code *code)
{
    g_auto(bench_request) given = {0};
    if (!bench_parse(usage, argc, argv, &given, code))
        return NULL;
    if (!given.operands[0] && !experiment_get(given.options, OPTION_COMMAND)) {
        *code = cli_misuse(usage->command, "nothing to measure: name a workload from 'heist list', "
                                           "a file, or a --command");
        return NULL;
    }
    return bench_start(&given, gather, usage->defaults, code);
}

void bench_free(bench *self)
{
    g_clear_pointer(&self->processes, launcher_stop);
    g_clear_pointer(&self->plan, plan_free);
    g_ptr_array_unref(self->experiments);
    g_free(self);
}

bool bench_measure(bench *self, recorder *rows, GError **error)
{
    g_autoptr(runner) measuring = runner_new(self->processes);
    bool complete =
        rounds_run(self->plan->cells, self->plan->options.budget, measuring, rows, error);
    g_clear_pointer(&self->processes, launcher_stop);
    return complete;
}

void bench_print_results(const result_set *rows)
{
    g_autoptr(summary) all = summarise(rows);
    g_autoptr(GString) table = g_string_new(NULL);
    table_put_summary(table, all);
    fputs(table->str, stdout);
    cli_flush();
}

exit_code bench_verdict(const bench *self, const recorder *rows)
{
    g_autofree char *conflict = answers_conflict(self->plan->cells, recorder_results(rows));
    return bench_verdict_on(rounds_failed_runs(self->plan->cells, recorder_results(rows)),
                            conflict);
}

exit_code bench_verdict_on(size_t failed, const char *conflict)
{
    if (conflict)
        cli_fail(EXIT_RUN_FAILED, "runs on the same input gave different answers: %s", conflict);
    if (failed == 0)
        return conflict ? EXIT_RUN_FAILED : EXIT_FINE;
    return cli_fail(EXIT_RUN_FAILED, "%zu %s wrong, failed, crashed or timed out", failed,
                    failed == 1 ? "run was" : "runs were");
}
