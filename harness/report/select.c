#include "report/select.h"

#include <math.h>
#include <string.h>

const cell_key *key_of(const cell_summary *cell)
{
    return &cell->cell->key;
}

bool is_timed(const cell_summary *cell)
{
    return cell->cell->samples->len > 0;
}

bool next_workload(const summary *all, workload_jobs *workload)
{
    const job_summary *first = workload->jobs ? workload->jobs + workload->count : all->jobs;
    size_t left = first ? all->job_count - (size_t)(first - all->jobs) : 0;
    size_t count = 0;
    while (count < left && key_of(first[count].cells)->workload == key_of(first->cells)->workload &&
           key_of(first[count].cells)->machine == key_of(first->cells)->machine)
        count++;
    *workload = (workload_jobs){all, first, count};
    return count > 0;
}

bool next_scheduler(const job_summary *job, scheduler_cells *scheduler)
{
    const cell_summary *first = scheduler->cells ? scheduler->cells + scheduler->count : job->cells;
    size_t left = job->count - (size_t)(first - job->cells);
    size_t count = 0;
    while (count < left && key_of(&first[count])->scheduler == key_of(first)->scheduler)
        count++;
    *scheduler = (scheduler_cells){first, count};
    return count > 0;
}

const cell_summary *fastest_cell(const scheduler_cells *scheduler, unsigned threads)
{
    const cell_summary *fastest = NULL;
    for (size_t i = 0; i < scheduler->count; i++) {
        const cell_summary *cell = &scheduler->cells[i];
        if (is_timed(cell) && (threads == 0 || key_of(cell)->threads == threads) &&
            (!fastest || cell->seconds.value < fastest->seconds.value))
            fastest = cell;
    }
    return fastest;
}

unsigned most_threads(const scheduler_cells *scheduler)
{
    for (size_t i = scheduler->count; i-- > 0;)
        if (is_timed(&scheduler->cells[i]))
            return key_of(&scheduler->cells[i])->threads;
    return 0;
}

GPtrArray *scaling_cells(const scheduler_cells *scheduler)
{
    GPtrArray *line = g_ptr_array_new();
    const cell_summary *best = fastest_cell(scheduler, most_threads(scheduler));
    for (size_t i = 0; best && i < scheduler->count; i++) {
        const cell_summary *cell = &scheduler->cells[i];
        if (is_timed(cell) && key_of(cell)->threshold == key_of(best)->threshold)
            g_ptr_array_add(line, (gpointer)cell);
    }
    return line;
}

rank *rank_among(const GPtrArray *cells)
{
    const result_cell **measured = g_new(const result_cell *, cells->len);
    for (unsigned i = 0; i < cells->len; i++)
        measured[i] = ((const cell_summary *)cells->pdata[i])->cell;
    rank *ranks = g_new(rank, cells->len);
    rank_cells(measured, cells->len, ranks);
    g_free(measured);
    return ranks;
}

static bool varies(const cell_summary *cells, size_t count, bool in_threads)
{
    int64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t setting = in_threads ? key_of(&cells[i])->threads : key_of(&cells[i])->threshold;
        if (setting == 0 || !is_timed(&cells[i]))
            continue;
        if (seen != 0 && setting != seen)
            return true;
        seen = setting;
    }
    return false;
}

bool threads_vary(const cell_summary *cells, size_t count)
{
    return varies(cells, count, true);
}

bool thresholds_vary(const cell_summary *cells, size_t count)
{
    return varies(cells, count, false);
}

static double distance_from_leader(const cell_summary *cell)
{
    if (!is_timed(cell))
        return INFINITY;
    return isfinite(cell->rank.behind.value) ? cell->rank.behind.value : 1;
}

static int compare_distances(gconstpointer a, gconstpointer b)
{
    double first = distance_from_leader(*(const cell_summary *const *)a);
    double second = distance_from_leader(*(const cell_summary *const *)b);
    return (first > second) - (first < second);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    return (first > second) - (first < second);
}

void keep_best(GPtrArray *items, size_t limit, GCompareFunc better_first)
{
    if (items->len <= limit)
        return;
    g_ptr_array_sort(items, better_first);
    g_ptr_array_set_size(items, (int)limit);
    g_ptr_array_sort(items, compare_places);
}

GPtrArray *best_cells(const cell_summary *cells, size_t count, size_t limit)
{
    GPtrArray *best = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(best, (gpointer)&cells[i]);
    keep_best(best, limit, compare_distances);
    return best;
}

static int compare_interest(gconstpointer a, gconstpointer b)
{
    const job_summary *first = *(const job_summary *const *)a;
    const job_summary *second = *(const job_summary *const *)b;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    int64_t first_size = key_of(first->cells)->size;
    int64_t second_size = key_of(second->cells)->size;
    return (first_size < second_size) - (first_size > second_size);
}

GPtrArray *jobs_by_interest(const workload_jobs *workload)
{
    GPtrArray *jobs = g_ptr_array_new();
    for (size_t i = 0; i < workload->count; i++)
        if (workload->jobs[i].leader)
            g_ptr_array_add(jobs, (gpointer)&workload->jobs[i]);
    g_ptr_array_sort(jobs, compare_interest);
    return jobs;
}

static bool is_own_metric(const char *name)
{
    static const char *const of_the_harness[] = {"cpu_seconds",
                                                 "repetitions",
                                                 "peak_rss_bytes",
                                                 "busy_seconds",
                                                 "searching_seconds",
                                                 "asleep_seconds",
                                                 "blocked_seconds",
                                                 "tasks_recorded",
                                                 "steals",
                                                 "failed_steals",
                                                 "sleeps",
                                                 "wakeups",
                                                 "fiber_switches",
                                                 NULL};
    bool per_worker = g_str_has_prefix(name, "worker_") && g_ascii_isdigit(name[strlen("worker_")]);
    return !per_worker && !g_strv_contains(of_the_harness, name);
}

GPtrArray *own_metrics(const workload_jobs *workload)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const job_summary *job = workload->jobs; job < workload->jobs + workload->count; job++)
        for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
            for (size_t i = 0; i < cell->metric_count; i++)
                g_hash_table_add(seen, (gpointer)cell->metrics[i].name);

    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < workload->all->metric_names->len; i++) {
        char *name = workload->all->metric_names->pdata[i];
        if (g_hash_table_contains(seen, name) && is_own_metric(name))
            g_ptr_array_add(names, name);
    }
    return names;
}

char *workload_title(const workload_jobs *workload)
{
    const cell_key *key = key_of(workload->jobs->cells);
    if (!workload->all->several_machines)
        return g_strdup(key->workload);
    return g_strdup_printf("%s on %s", key->workload,
                           *key->machine ? key->machine : "an unknown machine");
}
