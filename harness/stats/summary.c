#include "stats/summary.h"

#include "stats/speedup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int order_metrics(const void *a, const void *b)
{
    const metric_median *first = a;
    const metric_median *second = b;
    return strcmp(first->name, second->name);
}

static int order_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void summarise_metrics(cell_summary *cell)
{
    const GArray *metrics = cell->cell->metrics;
    if (metrics->len == 0)
        return;
    cell->metric_count = metrics->len;
    cell->metrics = g_new(metric_median, metrics->len);
    for (unsigned i = 0; i < metrics->len; i++) {
        const metric_values *metric = &g_array_index(metrics, metric_values, i);
        g_autoptr(GArray) copy = g_array_copy(metric->values);
        cell->metrics[i] =
            (metric_median){metric->name, median_of(&g_array_index(copy, double, 0), copy->len)};
    }
    qsort(cell->metrics, cell->metric_count, sizeof *cell->metrics, order_metrics);
}

static void summarise_job(summary *all, const result_cell *const *cells, size_t first, size_t count)
{
    job_summary *job = &all->jobs[all->job_count++];
    *job = (job_summary){.cells = &all->cells[first], .count = count};
    g_autofree rank *ranks = g_new(rank, count);
    size_t leader = rank_cells(cells + first, count, ranks);
    job->leader = leader < count ? &job->cells[leader] : NULL;
    for (size_t i = 0; i < count; i++) {
        const result_cell *cell = cells[first + i];
        job->cells[i] = (cell_summary){
            .cell = cell,
            .seconds = median_interval(cell->samples),
            .rank = ranks[i],
            .oversubscribed = cell_is_oversubscribed(all->set, cell),
        };
        summarise_metrics(&job->cells[i]);
        all->failed_runs += cell_failed_runs(cell);
        all->several_machines |= cell->key.machine != cells[0]->key.machine;
    }
    find_speedups(job);
}

static GPtrArray *list_metric_names(const summary *all)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const cell_summary *cell = all->cells; cell < all->cells + all->cell_count; cell++)
        for (size_t i = 0; i < cell->metric_count; i++)
            if (g_hash_table_add(seen, (gpointer)cell->metrics[i].name))
                g_ptr_array_add(names, (gpointer)cell->metrics[i].name);
    g_ptr_array_sort(names, order_names);
    return names;
}

static void add_doubts(summary *all)
{
    results_doubts(all->set, all->doubts);
    size_t too_short = 0;
    for (const cell_summary *cell = all->cells; cell < all->cells + all->cell_count; cell++)
        too_short += cell->cell->samples->len && !cell->seconds.enough;
    if (too_short)
        g_ptr_array_add(all->doubts,
                        g_strdup_printf("%zu cell%s fewer than the 6 rounds that a 95%% interval "
                                        "takes; the range of the times stands in for it.",
                                        too_short, too_short == 1 ? " has" : "s have"));
    if (all->several_machines)
        g_ptr_array_add(all->doubts, g_strdup("The rows are from different machines, which are "
                                              "neither pooled nor ranked against each other."));
}

summary *summarise(const result_set *set)
{
    g_autoptr(GPtrArray) sorted = results_sorted(set);
    const result_cell *const *cells = (const result_cell *const *)sorted->pdata;
    summary *all = g_new(summary, 1);
    *all = (summary){
        .set = set,
        .cells = g_new0(cell_summary, sorted->len + 1),
        .cell_count = sorted->len,
        .jobs = g_new(job_summary, sorted->len + 1),
        .doubts = g_ptr_array_new_with_free_func(g_free),
    };
    for (size_t first = 0, end = 1; first < sorted->len; end++)
        if (end == sorted->len || !cell_key_same_job(&cells[first]->key, &cells[end]->key)) {
            summarise_job(all, cells, first, end - first);
            first = end;
        }
    all->metric_names = list_metric_names(all);
    add_doubts(all);
    return all;
}

void summary_free(summary *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < all->cell_count; i++)
        g_free(all->cells[i].metrics);
    g_free(all->cells);
    g_free(all->jobs);
    g_ptr_array_unref(all->metric_names);
    g_ptr_array_unref(all->doubts);
    g_free(all);
}

double summary_metric(const cell_summary *cell, const char *name)
{
    if (cell->metric_count == 0)
        return NAN;
    const metric_median wanted = {.name = name};
    const metric_median *found =
        bsearch(&wanted, cell->metrics, cell->metric_count, sizeof wanted, order_metrics);
    return found ? found->median : NAN;
}

char *summary_baseline_label(const cell_summary *cell)
{
    if (!cell->baseline)
        return g_strdup("");
    const cell_key *key = &cell->baseline->cell->key;
    if (key->threads == 1 && is_sequential(key->scheduler))
        return g_strdup(key->scheduler);
    return g_strdup_printf("%s on %u thread%s", key->scheduler, key->threads,
                           key->threads == 1 ? "" : "s");
}
