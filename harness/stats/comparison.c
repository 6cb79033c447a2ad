#include "stats/comparison.h"

#include <math.h>
#include <string.h>

/* A gate runs on every commit, so a lone cell is held to 1% of false alarms (one side of this). */
#define CELL_ERROR_RATE_MAX 0.02

const char *verdict_name(verdict outcome)
{
    static const char *const names[VERDICTS] = {
        "tie",        "undecided",      "faster",   "slower",
        "regression", "no longer runs", "now runs", "not run",
    };
    return names[outcome];
}

/* NULL if the set has several. */
static const char *only_machine(const result_set *set)
{
    const char *kind = "";
    for (unsigned i = 0; i < set->cells->len; i++) {
        const result_cell *cell = set->cells->pdata[i];
        if (i > 0 && cell->key.machine != kind)
            return NULL;
        kind = cell->key.machine;
    }
    return kind;
}

/* One machine is compared with one other, with a warning; among several, like goes with like. */
static void match_cells(comparison *changes)
{
    const char *new_machine = only_machine(changes->old) ? only_machine(changes->new) : NULL;
    changes->several_machines = !new_machine;
    g_autoptr(GPtrArray) olds = results_sorted(changes->old);
    g_autoptr(GPtrArray) news = results_sorted(changes->new);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < olds->len; i++) {
        const result_cell *old = olds->pdata[i];
        cell_key key = old->key;
        key.machine = new_machine ? new_machine : key.machine;
        const result_cell *new = results_find(changes->new, &key);
        if (new) {
            changes->changes[changes->count++] = (cell_change){.old = old, .new = new};
            g_hash_table_add(matched, (gpointer) new);
        } else {
            g_ptr_array_add(changes->only_old, olds->pdata[i]);
        }
    }
    for (unsigned i = 0; i < news->len; i++)
        if (!g_hash_table_contains(matched, news->pdata[i]))
            g_ptr_array_add(changes->only_new, news->pdata[i]);
}

static verdict judge(const cell_change *change, double fail_above)
{
    bool ran = change->old->samples->len > 0;
    bool runs = change->new->samples->len > 0;
    if (!ran)
        return runs ? VERDICT_FIXED : VERDICT_NOT_RUN;
    if (!runs || (cell_failed_runs(change->new) && !cell_failed_runs(change->old)))
        return VERDICT_BROKEN;
    if (!change->ratio.enough)
        return VERDICT_UNDECIDED;
    if (change->ratio.low > 1)
        return change->ratio.value > 1 + fail_above ? VERDICT_REGRESSION : VERDICT_SLOWER;
    return change->ratio.high < 1 ? VERDICT_FASTER : VERDICT_TIE;
}

/* Returns the error rate that each cell was allowed. */
static double judge_all(comparison *changes)
{
    cell_change *end = changes->changes + changes->count;
    size_t timed = 0;
    for (const cell_change *change = changes->changes; change < end; change++)
        timed += change->old->samples->len && change->new->samples->len;
    double error_rate = MIN(ERROR_RATE / (double)MAX(timed, 1), CELL_ERROR_RATE_MAX);
    double sum_of_logs = 0;
    for (cell_change *change = changes->changes; change < end; change++) {
        change->old_seconds = median_interval(change->old->samples);
        change->new_seconds = median_interval(change->new->samples);
        change->ratio =
            ratio_interval(change->new->samples, change->old->samples, changes->paired, error_rate);
        change->verdict = judge(change, changes->fail_above);
        changes->verdicts[change->verdict]++;
        if (!isnan(change->ratio.value))
            sum_of_logs += log(change->ratio.value);
    }
    changes->geometric_mean = timed ? exp(sum_of_logs / (double)timed) : NAN;
    return error_rate;
}

static char *describe_machine(const result_set *set, const char *kind)
{
    const machine *host = results_machine(set, kind);
    return host ? machine_label(host) : g_strdup(kind);
}

static void doubt_machines(comparison *changes)
{
    const char *old_kind = only_machine(changes->old);
    const char *new_kind = only_machine(changes->new);
    if (!old_kind || !new_kind) {
        g_ptr_array_add(changes->doubts, g_strdup("The machines differ within one side, so only "
                                                  "cells from like machines were matched."));
        return;
    }
    const machine *old = results_machine(changes->old, old_kind);
    const machine *new = results_machine(changes->new, new_kind);
    bool differ = old && new ? !machines_alike(old, new)
                             : *old_kind &&*new_kind &&strcmp(old_kind, new_kind) != 0;
    if (!differ)
        return;
    g_autofree char *old_label = describe_machine(changes->old, old_kind);
    g_autofree char *new_label = describe_machine(changes->new, new_kind);
    g_ptr_array_add(changes->doubts, g_strdup_printf("The machines differ, which may explain any "
                                                     "change. Old: %s. New: %s.",
                                                     old_label, new_label));
}

/* What holds for both sides is said once. */
static void doubt_conditions(comparison *changes)
{
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new = g_ptr_array_new_with_free_func(g_free);
    results_doubts(changes->old, old);
    results_doubts(changes->new, new);
    for (unsigned i = 0; i < old->len; i++) {
        unsigned at = 0;
        bool both = g_ptr_array_find_with_equal_func(new, old->pdata[i], g_str_equal, &at);
        g_ptr_array_add(changes->doubts, g_strconcat(both ? "" : "Old: ", old->pdata[i], NULL));
        if (both)
            g_ptr_array_remove_index(new, at);
    }
    for (unsigned i = 0; i < new->len; i++)
        g_ptr_array_add(changes->doubts, g_strconcat("New: ", new->pdata[i], NULL));
}

static void doubt_answers(comparison *changes)
{
    const cell_change *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const char *old = changes->changes[i].old->answer;
        const char *new = changes->changes[i].new->answer;
        if (*old && *new &&strcmp(old, new) != 0 && count++ == 0)
            first = &changes->changes[i];
    }
    if (!first)
        return;
    g_autofree char *label = cell_label(&first->new->key);
    g_ptr_array_add(changes->doubts,
                    g_strdup_printf("The answers differ in %zu of the cells, such as %s. Old: %s. "
                                    "New: %s.",
                                    count, label, first->old->answer, first->new->answer));
}

comparison *compare_sets(const result_set *old, const result_set *new, double fail_above,
                         bool paired)
{
    comparison *changes = g_new(comparison, 1);
    *changes = (comparison){
        .old = old,
        .new = new,
        .changes = g_new(cell_change, old->cells->len + 1),
        .only_old = g_ptr_array_new(),
        .only_new = g_ptr_array_new(),
        .fail_above = fail_above,
        .paired = paired,
        .doubts = g_ptr_array_new_with_free_func(g_free),
    };
    match_cells(changes);
    double error_rate = judge_all(changes);
    doubt_machines(changes);
    doubt_conditions(changes);
    doubt_answers(changes);
    if (changes->verdicts[VERDICT_UNDECIDED])
        g_ptr_array_add(changes->doubts,
                        g_strdup_printf("An undecided cell cannot fail the comparison. Verdicts on "
                                        "this many cells take at least %u rounds on each side.",
                                        rounds_needed(error_rate)));
    return changes;
}

void comparison_free(comparison *changes)
{
    if (!changes)
        return;
    g_free(changes->changes);
    g_ptr_array_unref(changes->only_old);
    g_ptr_array_unref(changes->only_new);
    g_ptr_array_unref(changes->doubts);
    g_free(changes);
}

bool comparison_fails(const comparison *changes)
{
    return changes->verdicts[VERDICT_REGRESSION] || changes->verdicts[VERDICT_BROKEN];
}
