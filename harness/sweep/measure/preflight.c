#include "sweep/measure/preflight.h"

#include "sweep/measure/cell_call.h"

#include <string.h>

/* So many cells' settings always fit in one call. */
enum {
    CELLS_A_CALL = 200
};

/* Replies with the first refusal, or "". */
static GVariant *validate(const loaded_cell *cell, GVariant *all_settings)
{
    g_autofree char *refusal = NULL;
    for (size_t i = 0; !refusal && i < g_variant_n_children(all_settings); i++) {
        g_autoptr(GVariant) packed = g_variant_get_child_value(all_settings, i);
        trial_settings settings = cell_settings_unpack(packed);
        heist_trial *trial = trial_new(cell->workload, &settings);
        if (trial && trial_status_of(trial) != TRIAL_OK)
            refusal = g_strdup(trial_message(trial));
        trial_free(trial);
    }
    return g_variant_new_bytestring(refusal ? refusal : "");
}

/* Checks some cells of one workload from `*next` on, and moves past them. */
static bool validate_some(const plan *cells, unsigned *next, launcher *processes, GError **error)
{
    const plan_cell *first = cells->cells->pdata[*next];
    GVariantBuilder batch;
    g_variant_builder_init(&batch, G_VARIANT_TYPE("a" CELL_SETTINGS_TYPE));
    for (unsigned end = MIN(*next + CELLS_A_CALL, cells->cells->len); *next < end; ++*next) {
        const plan_cell *cell = cells->cells->pdata[*next];
        if (cell->work != first->work || cell->origin != first->origin)
            break;
        g_variant_builder_add_value(&batch, cell_settings_pack(cell));
    }
    child_outcome outcome;
    if (!cell_call(processes, first, validate, g_variant_builder_end(&batch), &outcome, error))
        return false;
    g_autofree char *refusal = NULL;
    if (outcome.reply)
        refusal = g_variant_dup_bytestring(outcome.reply, NULL);
    else
        child_fault(&outcome, first->options.timeout, &refusal);
    return !refusal[0] || fail_input(error, "%s%s: %s%s", first->origin, first->key.workload,
                                     outcome.reply ? "" : "its validate hook ", refusal);
}

bool preflight_settings(const plan *cells, launcher *processes, GError **error)
{
    for (unsigned next = 0; next < cells->cells->len;) {
        if (!((const plan_cell *)cells->cells->pdata[next])->work->has_validate)
            next++;
        else if (!validate_some(cells, &next, processes, error))
            return false;
    }
    return true;
}

bool preflight_programs(const plan *cells, GError **error)
{
    const contender *checked = NULL;
    for (unsigned i = 0; i < cells->cells->len; i++) {
        const plan_cell *cell = cells->cells->pdata[i];
        if (!cell->rival->command || cell->rival == checked)
            continue;
        checked = cell->rival;
        const char *program = checked->command->words[0];
        g_autofree char *found = g_find_program_in_path(program);
        bool sets_variable = program[strcspn(program, "={/")] == '=';
        if (found || (strchr(program, '{') && !sets_variable))
            continue;
        return fail_input(
            error, "%s--command: cannot run '%.200s': no such program, or it is not executable%s",
            cell->origin, program,
            sets_variable
                ? ". To set a variable, start with env; to name a command, write 'NAME: PROGRAM'"
                : "");
    }
    return true;
}
