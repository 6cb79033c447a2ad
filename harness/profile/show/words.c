#include "profile/show/words.h"

#include "base/grid.h"
#include "base/number.h"
#include "report/table.h"
#include "results/csv_write.h"

#include <math.h>

/* A measurement further below its prediction than this gets a note. */
#define SHORTFALL 0.8

#define add_text(list, ...) g_ptr_array_add(list, g_strdup_printf(__VA_ARGS__))

char *profile_title(const profile *self)
{
    const cell_key *key = &self->traced->key;
    g_autofree char *job = cell_job_label(key);
    return key->threshold
               ? g_strdup_printf("%s, threshold %s", job, number_setting(key->threshold).text)
               : g_steal_pointer(&job);
}

GPtrArray *profile_figures(const profile *self)
{
    const evidence *known = &self->known;
    const graph_shape *shape = &known->shape;
    const machine_costs *costs = &known->costs;
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    add_text(list, "Work");
    add_text(list, "%s on one worker", number_seconds(known->total.work.seconds).text);
    add_text(list, "Span");
    add_text(list, "%s on the longest path", number_seconds(known->total.span).text);
    add_text(list, "Parallelism");
    add_text(list, "%s", number_short(profile_parallelism(self)).text);
    add_text(list, "Tasks");
    add_text(list, "%s: smallest %s, median %s, 99th percentile %s, largest %s",
             number_count((double)known->total.tasks + 1).text,
             number_seconds(shape->smallest).text, number_seconds(shape->median).text,
             number_seconds(shape->p99).text, number_seconds(shape->largest).text);
    add_text(list, "Costs here");
    add_text(list, "fork %s (shared: %s alone, %s contended), steal %s, wake-up %s",
             number_seconds(costs->fork).text, number_seconds(costs->shared_fork).text,
             number_seconds(costs->contended_fork).text, number_seconds(costs->steal).text,
             number_seconds(costs->wake).text);
    return list;
}

static void note_graph(GPtrArray *notes, const profile *self)
{
    const graph_totals *total = &self->known.total;
    if (total->merged)
        add_text(notes,
                 "To bound memory, the %s smallest tasks were merged with their neighbours. Their "
                 "work counts in full; their sizes are means, and the span among them an estimate.",
                 number_count((double)total->merged).text);
    if (!self->recorded.timed && total->tasks > 0)
        add_text(notes, "Most tasks are too short to time and got equal shares of the work, so "
                        "the span is rough.");
    if (self->spared)
        add_text(notes,
                 "shared and stealing-eager were not measured: they could hold %s forks in memory "
                 "at once. --scheduler asks for them all the same.",
                 number_count(self->known.shape.widest_join).text);
    if (self->recorded.varies)
        add_text(notes, "The graph differed between runs. The figures are those of the first, and "
                        "noise may have lengthened its span.");
    if (self->recorded.jobs)
        add_text(notes,
                 "%s of the tasks are submitted jobs, which count as independent of each other.",
                 number_count((double)self->recorded.jobs).text);
    if (self->traced->work->declared.traits & HEIST_NEVER_FORKS && !self->recorded.jobs)
        add_text(notes, "Started activities are not in the graph; 'heist sweep' measures them.");
}

static void note_shortfall(GPtrArray *notes, const profile *self, const machine *host)
{
    const char *scheduler = heist_scheduler_name(self->known.scheduler);
    for (unsigned i = self->points->len; i-- > 0;) {
        const scaling_point *point = &g_array_index(self->points, scaling_point, i);
        if (!g_str_equal(point->scheduler, scheduler) || point->threads > host->usable_threads ||
            isnan(point->measured.value))
            continue;
        if (point->measured.value < point->predicted * SHORTFALL)
            add_text(notes,
                     "On %u threads %s reached %sx, not the predicted %sx. Something that the "
                     "graph does not show holds it back: memory, a lock, or other programs.",
                     point->threads, scheduler, number_short(point->measured.value).text,
                     number_short(point->predicted).text);
        return;
    }
}

GPtrArray *profile_notes(const profile *self, const result_set *measured)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    const machine *host = &((const result_source *)measured->sources->pdata[0])->run->host;
    note_graph(notes, self);
    note_shortfall(notes, self, host);
    if (self->traced->rival->scheduler == HEIST_FIBERS)
        add_text(notes, "fibers is not predicted. The bound and the diagnosis are those of the "
                        "other schedulers, where a task that waits holds its worker.");
    if (host->usable_threads == 1)
        add_text(notes, "With one usable core, the costs of steals, wake-ups and contention are "
                        "those of two threads that take turns on it.");
    else if (self->traced->key.threads > host->usable_threads)
        add_text(notes,
                 "Only %u cores are usable here, so measurements on more threads can match the "
                 "prediction only if the tasks wait.",
                 host->usable_threads);
    return notes;
}

static void add_speedup(grid *table, const GArray *points, const char *scheduler, unsigned threads)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < points->len; i++) {
        const scaling_point *point = &g_array_index(points, scaling_point, i);
        if (point->threads != threads || !g_str_equal(point->scheduler, scheduler))
            continue;
        g_string_append(text, number_short(point->predicted).text);
        if (!isnan(point->measured.value))
            g_string_append_printf(text, " (%s)", number_short(point->measured.value).text);
    }
    grid_add(table, g_strchug(text->str));
}

static void put_speedups(GString *out, const profile *self)
{
    g_autoptr(GPtrArray) schedulers = g_ptr_array_new();
    g_autofree bool *shown = g_new0(bool, HEIST_MAX_WORKERS + 1);
    for (unsigned i = 0; i < self->points->len; i++) {
        const scaling_point *point = &g_array_index(self->points, scaling_point, i);
        shown[point->threads] = true;
        if (i == 0 || !g_str_equal(point->scheduler, point[-1].scheduler))
            g_ptr_array_add(schedulers, (gpointer)point->scheduler);
    }
    g_autofree char *alignment = g_strnfill(2 + schedulers->len, 'l');
    alignment[0] = 'r';
    g_autoptr(grid) table = grid_new(TEXT_TERMINAL, alignment);
    grid_add(table, "cores");
    grid_add(table, "bound");
    for (unsigned i = 0; i < schedulers->len; i++)
        grid_add(table, schedulers->pdata[i]);
    for (unsigned threads = 1; threads <= HEIST_MAX_WORKERS; threads++) {
        if (!shown[threads])
            continue;
        grid_addf(table, "%u", threads);
        grid_add(table, number_short(profile_bound(self, threads)).text);
        for (unsigned i = 0; i < schedulers->len; i++)
            add_speedup(table, self->points, schedulers->pdata[i], threads);
    }
    g_string_append(out, "\nPredicted speedup over serial (measured, in brackets):\n");
    grid_put(out, table);
    g_string_append(out, " " PREDICTION_LIMITS "\n");
}

void profile_put_text(GString *out, const profile *self, const result_set *measured)
{
    g_autofree char *title = profile_title(self);
    g_autoptr(GPtrArray) figures = profile_figures(self);
    text_put(out, TEXT_TERMINAL, "%s", title);
    for (unsigned i = 0; i < figures->len; i += 2)
        g_string_append_printf(out, "\n %-12s %s", (char *)figures->pdata[i],
                               (char *)figures->pdata[i + 1]);
    g_string_append_c(out, '\n');
    put_speedups(out, self);
    g_string_append_printf(out, "\nDiagnosis for %u cores:\n %s\n", self->known.cores,
                           self->verdict.finding);
    if (self->verdict.advice)
        g_string_append_printf(out, " %s\n", self->verdict.advice);
    g_autoptr(GPtrArray) notes = profile_notes(self, measured);
    if (notes->len > 0)
        table_put_list_title(out, TEXT_TERMINAL, "Notes");
    for (unsigned i = 0; i < notes->len; i++)
        g_string_append_printf(out, "- %s\n", (char *)notes->pdata[i]);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    results_doubts(measured, doubts);
    table_put_doubts(out, TEXT_TERMINAL, doubts);
}

static void put_numbers(GString *out, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        csv_put_number(out, numbers[i]);
}

void profile_put_csv(GString *out, const profile *self)
{
    const cell_key *key = &self->traced->key;
    const evidence *known = &self->known;
    g_string_append(out, PROFILE_CSV_HEADER ",");
    csv_end_line(out);
    csv_put_text(out, key->workload);
    csv_put_number(out, key->threshold ? (double)key->threshold : NAN);
    csv_put_number(out, key->size ? (double)key->size : NAN);
    csv_put_text(out, key->params);
    const double numbers[] = {known->total.work.seconds,
                              known->total.span,
                              profile_parallelism(self),
                              (double)known->total.tasks + 1,
                              (double)known->total.merged,
                              known->shape.median,
                              known->shape.largest,
                              known->shape.serial,
                              known->waiting,
                              known->cores};
    put_numbers(out, numbers, G_N_ELEMENTS(numbers));
    csv_put_text(out, fault_name(self->verdict.fault));
    csv_end_line(out);
}

void profile_put_scaling_csv(GString *out, const profile *self)
{
    g_string_append(out, SCALING_CSV_HEADER ",");
    csv_end_line(out);
    for (unsigned i = 0; i < self->points->len; i++) {
        const scaling_point *point = &g_array_index(self->points, scaling_point, i);
        const double numbers[] = {point->threads,      profile_bound(self, point->threads),
                                  point->predicted,    point->measured.value,
                                  point->measured.low, point->measured.high};
        csv_put_text(out, point->scheduler);
        put_numbers(out, numbers, G_N_ELEMENTS(numbers));
        csv_end_line(out);
    }
}
