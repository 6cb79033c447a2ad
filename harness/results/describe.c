/* What can be said about a set without statistics: doubts, machines and failures. */
#include "results/set.h"

bool cell_is_oversubscribed(const result_set *set, const result_cell *cell)
{
    const machine *host = results_machine(set, cell->key.machine);
    return host && host->usable_threads && cell->key.threads > host->usable_threads;
}

static void doubt_threads(const result_set *set, GPtrArray *sentences)
{
    unsigned count = 0;
    for (unsigned i = 0; i < set->cells->len; i++)
        count += cell_is_oversubscribed(set, set->cells->pdata[i]);
    if (count)
        g_ptr_array_add(sentences, g_strdup_printf("%u cell%s more threads than there were cores "
                                                   "to run them.",
                                                   count, count == 1 ? " has" : "s have"));
}

void results_doubts(const result_set *set, GPtrArray *sentences)
{
    doubt_threads(set, sentences);
    for (unsigned i = 0; i < set->notes->len; i++)
        g_ptr_array_add(sentences, g_strdup(set->notes->pdata[i]));
    for (unsigned i = 0; i < set->sources->len; i++) {
        const result_source *source = set->sources->pdata[i];
        unsigned first = sentences->len;
        if (source->run)
            conditions_doubts(&source->run->seen, source->run->host.hardware_threads, sentences);
        for (; set->sources->len > 1 && first < sentences->len; first++) {
            g_autofree char *sentence = sentences->pdata[first];
            g_autofree char *name = g_filename_display_basename(source->path);
            sentences->pdata[first] = g_strconcat(name, ": ", sentence, NULL);
        }
    }
}

const machine *results_machine(const result_set *set, const char *kind)
{
    for (unsigned i = 0; i < set->sources->len; i++) {
        const result_source *source = set->sources->pdata[i];
        const machine *host = source->run ? manifest_machine(source->run, kind) : NULL;
        if (host)
            return host;
    }
    return NULL;
}

unsigned cell_failed_runs(const result_cell *cell)
{
    unsigned count = 0;
    for (unsigned i = 0; i < cell->failures->len; i++) {
        const failure *runs = &g_array_index(cell->failures, failure, i);
        count += runs->status == RUN_SKIPPED ? 0 : runs->count;
    }
    return count;
}

static char *failure_label(const failure *runs)
{
    return g_strdup_printf("%s in %u run%s%s%s", run_status_name(runs->status), runs->count,
                           runs->count == 1 ? "" : "s", *runs->message ? ": " : "", runs->message);
}

char *cell_failures_label(const result_cell *cell)
{
    GString *label = g_string_new(NULL);
    for (unsigned i = 0; i < cell->failures->len; i++) {
        g_autofree char *part = failure_label(&g_array_index(cell->failures, failure, i));
        g_string_append_printf(label, "%s%s", i ? "; " : "", part);
    }
    return g_string_free(label, FALSE);
}
