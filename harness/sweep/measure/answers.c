#include "sweep/measure/answers.h"

#include "sweep/measure/workload_run.h"

#include <inttypes.h>

struct answers {
    launcher *processes;
    /* By input, a measurement: of the reference, or else with the first answer and its cell. */
    GHashTable *known;
};

static void free_known(gpointer data)
{
    measurement_clear(data);
    g_free(data);
}

answers *answers_new(launcher *processes)
{
    answers *self = g_new(answers, 1);
    *self =
        (answers){processes, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known)};
    return self;
}

void answers_free(answers *self)
{
    g_hash_table_unref(self->known);
    g_free(self);
}

/* All that the answer may depend on. */
static char *input_of(const plan_cell *cell)
{
    unsigned traits = cell->work->declared.traits;
    return g_strdup_printf("%s %" PRId64 " %" PRId64 " %u %s\n%s", cell->work->identity,
                           cell->key.size,
                           traits & HEIST_ANSWER_FOLLOWS_THRESHOLD ? cell->key.threshold : 0,
                           traits & HEIST_ANSWER_FOLLOWS_THREADS ? cell->key.threads : 0,
                           cell->params, cell->key.workload);
}

void answers_recall(answers *self, const plan_cell *cell, const char *answer)
{
    g_autofree char *input = input_of(cell);
    if (cell->work->has_reference || !answer || !*answer ||
        g_hash_table_contains(self->known, input))
        return;
    measurement *first = g_new(measurement, 1);
    *first = (measurement){.answer = g_strdup(answer), .message = cell_setting_label(&cell->key)};
    g_hash_table_insert(self->known, g_steal_pointer(&input), first);
}

static const measurement *reference_for(answers *self, const plan_cell *cell, GError **error)
{
    g_autofree char *input = input_of(cell);
    measurement *known = g_hash_table_lookup(self->known, input);
    if (known)
        return known;
    measurement worked_out = {0};
    if (!workload_expect(self->processes, cell, &worked_out, error))
        return NULL;
    known = g_new(measurement, 1);
    *known = worked_out;
    g_hash_table_insert(self->known, g_steal_pointer(&input), known);
    return known;
}

bool answers_check(answers *self, const plan_cell *cell, measurement *result, GError **error)
{
    if (result->status != RUN_OK || !result->answer ||
        (!*result->answer && !cell->work->has_reference))
        return true;
    answers_recall(self, cell, result->answer);
    const measurement *known = reference_for(self, cell, error);
    if (!known)
        return false;
    if (known->status != RUN_OK)
        measurement_judge(result, known->status == RUN_TIMEOUT ? RUN_TIMEOUT : RUN_FAILED,
                          "the answer could not be checked: working out the right one failed: %s",
                          known->message);
    else if (g_str_equal(result->answer, known->answer))
        return true;
    else if (cell->work->has_reference)
        measurement_judge(result, RUN_WRONG, "the answer is '%.200s', but should be '%.200s'",
                          result->answer, known->answer);
    else
        measurement_judge(
            result, RUN_OK,
            "different answers for the same input: '%.200s' here, but '%.200s' from %s",
            result->answer, known->answer, known->message);
    return true;
}

static char *describe_conflict(const result_cell *cell, const char *answer,
                               const result_cell *other, const char *other_answer)
{
    if (!*answer || !*other_answer || g_str_equal(answer, other_answer))
        return NULL;
    g_autofree char *label = cell_label(&cell->key);
    g_autofree char *other_label = cell_setting_label(&other->key);
    return g_strdup_printf("'%.200s' from %s, but '%.200s' from %s", answer, label, other_answer,
                           cell == other ? "another of its runs" : other_label);
}

char *answers_conflict(const GPtrArray *cells, const result_set *rows)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *conflict = NULL;
    for (unsigned i = 0; i < cells->len && !conflict; i++) {
        const plan_cell *cell = cells->pdata[i];
        const result_cell *stored = results_find(rows, &cell->key);
        if (cell->work->has_reference || !stored || !*stored->answer)
            continue;
        g_autofree char *input = input_of(cell);
        const result_cell *first = g_hash_table_lookup(firsts, input);
        if (first)
            conflict = describe_conflict(first, first->answer, stored, stored->answer);
        else
            g_hash_table_insert(firsts, g_steal_pointer(&input), (gpointer)stored);
        if (!conflict)
            conflict = describe_conflict(stored, stored->answer, stored, stored->other_answer);
    }
    return conflict;
}
