#include "cli/sides.h"

#include "sweep/provenance.h"
#include "workloads/catalog.h"

#include <math.h>
#include <string.h>

/* In the one sweep that runs both, the sides are told apart by these workload names. */
enum {
    OLD,
    NEW,
    SIDES
};
static const char *const side_names[SIDES] = {"old", "new"};

void sides_clear(sides *both)
{
    results_free(both->old);
    results_free(both->new);
}

static bool is_workload(const char *operand)
{
    if (g_file_test(operand, G_FILE_TEST_IS_DIR))
        return false;
    return catalog_find(operand) ||
           (subject_is_file(operand) &&
            (g_file_test(operand, G_FILE_TEST_EXISTS) || !strchr(operand, ' ')));
}

static bool is_command(const char *operand)
{
    g_autofree char *lower = g_ascii_strdown(operand, -1);
    /* On some file systems every file is executable. */
    if (g_file_test(operand, G_FILE_TEST_EXISTS))
        return g_file_test(operand, G_FILE_TEST_IS_REGULAR) &&
               g_file_test(operand, G_FILE_TEST_IS_EXECUTABLE) &&
               !g_str_has_suffix(lower, ".csv") && !g_str_has_suffix(lower, ".tsv") &&
               !g_str_has_suffix(lower, ".txt");
    /* A lone word is more likely a mistyped folder than a program that should be run. */
    g_autoptr(command_template) command = template_parse(operand, NULL);
    if (!command || !command->words[1])
        return false;
    g_autofree char *program = g_find_program_in_path(command->words[0]);
    /* NAME=VALUE in front was meant as a command too, and planning says how to write it. */
    return program || strchr(command->words[0], '=');
}

bool side_is_runnable(const char *operand)
{
    return is_workload(operand) || is_command(operand);
}

static void add_operand(experiment *side, const char *operand)
{
    if (is_workload(operand)) {
        experiment_add(side, OPTION_WORKLOAD, operand, "");
    } else if (g_file_test(operand, G_FILE_TEST_EXISTS)) {
        g_autofree char *path = g_canonicalize_filename(operand, NULL);
        g_autofree char *word = g_shell_quote(path);
        experiment_add(side, OPTION_COMMAND, word, "");
    } else {
        experiment_add(side, OPTION_COMMAND, operand, "");
    }
}

static bool gather_sides(const bench_request *given, GPtrArray *experiments, GError **error)
{
    g_autoptr(GPtrArray) commands = experiment_get_all(given->options, OPTION_COMMAND);
    if (!commands->len && is_workload(given->operands[OLD]) != is_workload(given->operands[NEW]))
        return fail_input(error, "a workload cannot be compared with a command");
    for (unsigned which = OLD; which < SIDES; which++) {
        experiment *side = experiment_new();
        experiment_add(side, OPTION_NAME, side_names[which], "");
        if (commands->len) {
            const setting *command = commands->pdata[which];
            experiment_add(side, OPTION_COMMAND, command->value, command->origin);
        } else {
            add_operand(side, given->operands[which]);
        }
        experiment_inherit(side, given->options);
        g_ptr_array_add(experiments, side);
    }
    return true;
}

/* The name under which a cell meets its counterpart. `last` is a cell of the new side. */
static cell_key common_key(const plan_cell *cell, const plan_cell *last, const bench_request *given)
{
    cell_key key = cell->key;
    const setting *name = experiment_get(given->options, OPTION_NAME);
    const char *declared = last->rival->command ? "command" : last->work->declared.name;
    key.workload = name ? name->value : *declared ? declared : "plug-in";
    if (cell->rival->command)
        key.scheduler = cell->rival->scheduler_word ? cell->rival->scheduler_word : "command";
    /* Another default threshold is a change to measure, not another cell. */
    if (!experiment_get(given->options, OPTION_THRESHOLD))
        key.threshold = last->key.threshold;
    return key;
}

static void copy_rows(result_set *into, const result_cell *from, cell_key key)
{
    result_row row = {.cell = key, .answer = from->answer, .cpu_seconds = NAN};
    for (unsigned i = 0; i < from->samples->len; i++) {
        row.round = g_array_index(from->samples, sample, i).round;
        row.seconds = g_array_index(from->samples, sample, i).seconds;
        results_add(into, &row);
    }
    for (unsigned i = 0; i < from->failures->len; i++) {
        const failure *runs = &g_array_index(from->failures, failure, i);
        row.status = runs->status;
        row.message = runs->message;
        for (unsigned count = 0; count < runs->count; count++)
            results_add(into, &row);
    }
}

static result_set *take_side(const result_set *rows, const GPtrArray *cells, const char *name,
                             const bench_request *given)
{
    const result_source *source = rows->sources->pdata[0];
    manifest *run = manifest_new();
    run->host = source->run->host;
    run->seen = source->run->seen;
    result_set *side = results_new();
    results_add_source(side, name, run);
    for (unsigned i = 0; i < cells->len; i++) {
        const plan_cell *cell = cells->pdata[i];
        const result_cell *measured = results_find(rows, &cell->key);
        if (measured && g_str_equal(cell->key.workload, name))
            copy_rows(side, measured, common_key(cell, cells->pdata[cells->len - 1], given));
    }
    return side;
}

exit_code sides_measure(const bench_request *given, sides *both)
{
    exit_code code = EXIT_FINE;
    g_autoptr(bench) self = bench_start(given, gather_sides, PLAN_ONE_SETTING, &code);
    if (!self)
        return code;
    g_autoptr(recorder) rows =
        recorder_in_memory(provenance_brief(self->processes), self->processes, false);
    g_autoptr(GError) error = NULL;
    if (!bench_measure(self, rows, &error))
        return cli_error(error);
    both->old = take_side(recorder_results(rows), self->plan->cells, side_names[OLD], given);
    both->new = take_side(recorder_results(rows), self->plan->cells, side_names[NEW], given);
    both->interleaved = true;
    return bench_verdict(self, rows);
}
