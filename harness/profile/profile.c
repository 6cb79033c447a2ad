#include "profile/profile.h"

#include "profile/measure/costs.h"
#include "sweep/measure/runner.h"

#include <math.h>
#include <string.h>

/* About 70 MB of their records. */
#define MOST_WAITING_FORKS 500000

/* The first that is measured is the one to trace and to diagnose. */
static const heist_scheduler predicted[] = {HEIST_STEALING, HEIST_STEALING_EAGER, HEIST_SHARED};

/* On its most threads; NULL if it has no cell. */
static const plan_cell *widest_cell(const GPtrArray *cells, heist_scheduler scheduler)
{
    const plan_cell *widest = NULL;
    for (unsigned i = 0; i < cells->len; i++) {
        const plan_cell *cell = cells->pdata[i];
        if (cell->rival->kind == CONTENDER_POOL && cell->rival->scheduler == scheduler &&
            (!widest || cell->key.threads > widest->key.threads))
            widest = cell;
    }
    return widest;
}

static void choose_traced(profile *self, const GPtrArray *cells)
{
    for (size_t i = 0; !self->traced && i < G_N_ELEMENTS(predicted); i++)
        self->traced = widest_cell(cells, predicted[i]);
    self->known.scheduler = self->traced ? self->traced->rival->scheduler : predicted[0];
    self->traced = self->traced ? self->traced : widest_cell(cells, HEIST_FIBERS);
    self->traced = self->traced ? self->traced : widest_cell(cells, HEIST_SERIAL);
}

/* One ordinary run, so that a wrong answer is found, and a hang costs one time-out. */
static bool try_once(launcher *processes, const plan_cell *cell, GError **error)
{
    g_autoptr(runner) measuring = runner_new(processes);
    result_row row;
    if (!runner_measure(measuring, cell, 1, &row, error))
        return false;
    bool may_deadlock = row.status == RUN_TIMEOUT && cell->rival->scheduler == HEIST_SERIAL;
    g_autofree char *label = cell_label(&cell->key);
    return row.status == RUN_OK ||
           fail_run(error, "%s: %s: %s%s", label, run_status_name(row.status), row.message,
                    may_deadlock ? "\nThe graph is recorded on one worker, where a task that "
                                   "waits for a later one waits for ever."
                                 : "");
}

static bool blame(const char *doing, GError **error)
{
    g_prefix_error(error, "%s: ", doing);
    return false;
}

/* A fork's cost depends on the task's arguments and on the code around it. Where forks are a tenth
 * of the time, the workload itself measures it better than empty tasks do. */
static bool refine_fork_cost(const profile *self, launcher *processes, plan_cell cell,
                             heist_scheduler scheduler, double *cost, GError **error)
{
    graph_totals total = self->known.total;
    if ((double)total.tasks * *cost < total.work.seconds / 10 ||
        self->known.shape.widest_join > MOST_WAITING_FORKS)
        return true;
    cell.rival = &(contender){.kind = CONTENDER_POOL, .scheduler = scheduler};
    double seconds = 0;
    if (!untraced_measure(processes, &cell, &seconds, error))
        return blame("measuring its forks", error);
    *cost = CLAMP((seconds - total.work.seconds) / (double)total.tasks, *cost / 3, *cost * 3);
    return true;
}

static bool measure_costs(profile *self, launcher *processes, const plan_cell *cell, GError **error)
{
    machine_costs *costs = &self->known.costs;
    if (!costs_measure(processes, costs, error))
        return blame("measuring the machine's costs", error);
    double contention = fmax(costs->contended_fork - costs->shared_fork, 0);
    bool refined =
        refine_fork_cost(self, processes, *cell, HEIST_STEALING_EAGER, &costs->fork, error) &&
        refine_fork_cost(self, processes, *cell, HEIST_SHARED, &costs->shared_fork, error);
    costs->contended_fork = costs->shared_fork + contention;
    return refined;
}

static bool measure(profile *self, launcher *processes, const plan_cell *serial, GError **error)
{
    /* A workload may cut its work by its threads, and is to do that as in the traced run. */
    plan_cell recorded = *serial;
    recorded.key.threads = self->traced->key.threads;
    if (!try_once(processes, serial, error) || !try_once(processes, self->traced, error))
        return false;
    if (!graph_measure(processes, &recorded, &self->recorded, error))
        return blame("recording the graph", error);
    if (!timeline_measure(processes, self->traced, &self->timeline, error))
        return blame("recording the timeline", error);
    evidence *known = &self->known;
    known->steps = steps_of(self->recorded.graph);
    known->total = graph_total(self->recorded.graph);
    known->shape = shape_of(known->steps);
    known->waiting = self->timeline.waiting;
    known->has_threshold = self->traced->key.threshold > 0;
    return measure_costs(self, processes, &recorded, error);
}

profile *profile_measure(launcher *processes, const GPtrArray *cells, unsigned cores,
                         GError **error)
{
    g_autoptr(profile) self = g_new0(profile, 1);
    self->points = g_array_new(FALSE, FALSE, sizeof(scaling_point));
    choose_traced(self, cells);
    if (!measure(self, processes, widest_cell(cells, HEIST_SERIAL), error))
        return NULL;
    self->known.cores = cores;
    self->verdict = diagnose(&self->known);
    return g_steal_pointer(&self);
}

void profile_free(profile *self)
{
    g_clear_pointer(&self->recorded.graph, g_array_unref);
    g_clear_pointer(&self->timeline.slices, g_array_unref);
    g_clear_pointer(&self->known.steps, g_array_unref);
    diagnosis_clear(&self->verdict);
    g_array_unref(self->points);
    g_free(self);
}

void profile_spare_memory(profile *self, GPtrArray *cells)
{
    self->spared = self->known.shape.widest_join > MOST_WAITING_FORKS;
    for (unsigned i = cells->len; self->spared && i-- > 0;) {
        heist_scheduler scheduler = ((const plan_cell *)cells->pdata[i])->rival->scheduler;
        if (scheduler == HEIST_SHARED || scheduler == HEIST_STEALING_EAGER)
            g_ptr_array_remove_index(cells, i);
    }
}

static scaling_point *point_for(GArray *points, const char *scheduler, unsigned threads)
{
    for (unsigned i = 0; i < points->len; i++) {
        scaling_point *point = &g_array_index(points, scaling_point, i);
        if (point->threads == threads && g_str_equal(point->scheduler, scheduler))
            return point;
    }
    scaling_point added = {scheduler, threads, NAN, no_interval};
    return &g_array_index(g_array_append_val(points, added), scaling_point, points->len - 1);
}

static void predict_at(profile *self, unsigned threads)
{
    const evidence *known = &self->known;
    for (size_t i = 0; threads <= PREDICTED_CORES && i < G_N_ELEMENTS(predicted); i++) {
        scaling_point *point = point_for(self->points, heist_scheduler_name(predicted[i]), threads);
        if (isnan(point->predicted))
            point->predicted = known->total.work.seconds /
                               replay(known->steps, predicted[i], threads, &known->costs);
    }
}

static int compare_points(gconstpointer a, gconstpointer b)
{
    const scaling_point *first = a, *second = b;
    int order = strcmp(first->scheduler, second->scheduler);
    return order ? order : (int)first->threads - (int)second->threads;
}

void profile_predict(profile *self, const GPtrArray *cells, const result_set *measured)
{
    for (unsigned threads = 1; threads <= PREDICTED_CORES; threads *= 2)
        predict_at(self, threads);
    predict_at(self, self->known.cores);
    const plan_cell *serial = widest_cell(cells, HEIST_SERIAL);
    const result_cell *baseline = results_find(measured, &serial->key);
    for (unsigned i = 0; baseline && baseline->samples->len > 0 && i < cells->len; i++) {
        const plan_cell *cell = cells->pdata[i];
        const result_cell *runs = results_find(measured, &cell->key);
        if (cell == serial || !runs || runs->samples->len == 0)
            continue;
        predict_at(self, cell->key.threads);
        point_for(self->points, cell->key.scheduler, cell->key.threads)->measured =
            ratio_interval(baseline->samples, runs->samples, true, ERROR_RATE);
    }
    g_array_sort(self->points, compare_points);
}

double profile_parallelism(const profile *self)
{
    return self->known.total.work.seconds / self->known.total.span;
}

double profile_bound(const profile *self, unsigned threads)
{
    return fmin(threads, profile_parallelism(self));
}
