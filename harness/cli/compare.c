/* heist compare: old against new, as a gate. */
#include "base/number.h"
#include "cli/commands.h"
#include "cli/sides.h"
#include "report/comparison_text.h"
#include "report/report.h"
#include "report/table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Each option's values, as popt collects them; the last counts. */
typedef struct own_options {
    GStrv fail_above, format, out;
} own_options;

typedef struct gate {
    double fail_above;
    bool csv;
    text_style style;
    const char *out;
} gate;

static void own_options_clear(own_options *own)
{
    g_strfreev(own->fail_above);
    g_strfreev(own->format);
    g_strfreev(own->out);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(own_options, own_options_clear)

static const char *last_value(GStrv values)
{
    return values ? values[g_strv_length(values) - 1] : NULL;
}

/* A bare 0.05 or 5 could mean either, so only 0 may go without its sign. */
static bool read_limit(const char *text, double *share, GError **error)
{
    bool has_sign = g_str_has_suffix(text, "%");
    g_autofree char *number = g_strndup(text, strlen(text) - has_sign);
    double percent = 0;
    if (!number_read(g_strstrip(number), &percent) || !isfinite(percent) || percent < 0 ||
        (!has_sign && percent != 0))
        return fail_input(error, "--fail-above: '%.80s' is not a percentage from 0 up, such as 5%%",
                          text);
    *share = percent / 100;
    return true;
}

static bool read_gate(const own_options *own, gate *how, GError **error)
{
    const char *format = own->format ? last_value(own->format) : "table";
    bool markdown = !g_ascii_strcasecmp(format, "markdown") || !g_ascii_strcasecmp(format, "md");
    *how = (gate){DEFAULT_FAIL_ABOVE, !g_ascii_strcasecmp(format, "csv"),
                  markdown ? TEXT_MARKDOWN : TEXT_TERMINAL, last_value(own->out)};
    if (!markdown && !how->csv && g_ascii_strcasecmp(format, "table") != 0)
        return fail_input(
            error, "--format: unknown value '%.80s'; the choices are table, csv, markdown", format);
    if (how->out && !*how->out)
        return fail_input(error, "--out: the folder's name is empty");
    return !own->fail_above || read_limit(last_value(own->fail_above), &how->fail_above, error);
}

static exit_code load_sides(const bench_request *given, sides *both)
{
    g_autoptr(GError) error = NULL;
    both->old = results_load_times((const char *const[]){given->operands[0], NULL}, &error);
    /* All further operands are new results, as a shell pattern may name several. */
    if (both->old)
        both->new = results_load_times((const char *const *)given->operands + 1, &error);
    return both->new ? EXIT_FINE : cli_error(error);
}

static exit_code get_sides(const bench_request *given, sides *both)
{
    g_autoptr(GPtrArray) commands = experiment_get_all(given->options, OPTION_COMMAND);
    unsigned operands = g_strv_length(given->operands);
    unsigned runnable = commands->len;
    for (unsigned i = 0; i < operands; i++)
        runnable += side_is_runnable(given->operands[i]);
    if (operands + commands->len < 2 || (commands->len && operands) || runnable > 2)
        return cli_misuse(&compare_command, "name two things to compare: OLD and NEW");
    if (runnable == operands + commands->len)
        return sides_measure(given, both);
    bool has_run_options = given->options->settings->len || given->dry_run;
    for (unsigned i = 0; (runnable || has_run_options) && i < operands; i++) {
        const char *operand = given->operands[i];
        if (side_is_runnable(operand))
            continue;
        if (!g_file_test(operand, G_FILE_TEST_EXISTS))
            return cli_fail(EXIT_BAD_INPUT, "there is no file, workload or program '%s'", operand);
        if (runnable)
            return cli_fail(
                EXIT_BAD_INPUT,
                "%s cannot be run, and stored results are compared only with stored results",
                operand);
    }
    if (has_run_options)
        return cli_misuse(&compare_command, "%s is for plug-ins and commands, not stored results",
                          given->dry_run ? "--dry-run"
                                         : ((setting *)given->options->settings->pdata[0])->origin);
    return load_sides(given, both);
}

static void print_comparison(const comparison *changes, const gate *how)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (how->csv)
        comparison_put_csv(text, changes);
    else
        comparison_put_text(text, how->style, changes);
    fputs(text->str + (*text->str == '\n'), stdout);
    g_string_truncate(text, 0);
    if (how->csv)
        table_put_doubts(text, TEXT_TERMINAL, changes->doubts);
    fputs(text->str, stderr);
}

static exit_code judge(const sides *both, const gate *how)
{
    g_autoptr(comparison) changes =
        compare_sets(both->old, both->new, how->fail_above, both->interleaved);
    print_comparison(changes, how);
    if (changes->count == 0)
        return cli_fail(EXIT_BAD_INPUT,
                        "nothing matches: no cell has the same workload, scheduler, threads, "
                        "threshold, size and parameters on both sides");
    g_autoptr(GError) error = NULL;
    if (how->out && !report_write_comparison(changes, how->out, &error))
        return cli_error(error);
    return comparison_fails(changes) ? EXIT_RUN_FAILED : EXIT_FINE;
}

static exit_code compare_main(int argc, const char **argv)
{
    g_auto(own_options) own = {0};
    const struct poptOption options[] = {
        {"fail-above", 0, POPT_ARG_ARGV, &own.fail_above, 0,
         "fail when a cell is slower beyond doubt, and by more than this (default 5%)", "PERCENT"},
        {"format", 0, POPT_ARG_ARGV, &own.format, 0, "what to print (default table)",
         "table|csv|markdown"},
        {"out", 0, POPT_ARG_ARGV, &own.out, 0, "also write comparison.html and its chart there",
         "DIR"},
        POPT_TABLEEND};
    const bench_usage usage = {&compare_command, PLAN_ONE_SETTING,
                               1U << OPTION_FORMAT | 1U << OPTION_OUT, options};
    g_auto(bench_request) given = {0};
    exit_code code = EXIT_FINE;
    if (!bench_parse(&usage, argc, argv, &given, &code))
        return code;
    gate how;
    g_autoptr(GError) error = NULL;
    if (!read_gate(&own, &how, &error))
        return cli_error(error);
    g_auto(sides) both = {0};
    code = get_sides(&given, &both);
    exit_code judged = both.new ? judge(&both, &how) : EXIT_FINE;
    return MAX(code, judged);
}

const cli_command compare_command = {
    .name = "compare",
    .summary = "old against new, cell by cell; fails on a regression",
    .usage = "OLD NEW [OPTIONS]",
    .details =
        "OLD and NEW are results folders or CSV files; further ones count as NEW. Or they are\n"
        "two plug-ins, built-in workloads or commands, which are then run interleaved with the\n"
        "options of 'heist run'. On a shared machine only that way cancels drift.\n"
        "\n"
        "It exits 1 if a cell is slower beyond doubt and by more than --fail-above, or no longer\n"
        "runs; and 2 if nothing matches.\n"
        "\n"
        "Examples:\n"
        "  heist compare results/before results/after\n"
        "  heist compare old.csv new.csv --fail-above 10% --format markdown\n"
        "  heist compare old.c new.c --threads 1,max --repeat 20\n"
        "  heist compare --command './old {threads}' --command './new {threads}'\n"
        "  heist compare 'env OMP_NUM_THREADS={threads} ./old' "
        "'env OMP_NUM_THREADS={threads} ./new'\n",
    .main = compare_main,
};
