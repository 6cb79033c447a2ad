#include "results/set.h"

#include "base/number.h"
#include "results/pairs.h"

#include <math.h>
#include <string.h>

struct set_index {
    GHashTable *cells;        /* const cell_key * -> result_cell * */
    GHashTable *metric_names; /* a set, of strings in `texts` */
    GStringChunk *texts;
    GString *scratch;
    const char *machine; /* the latest source's kind */
    bool too_many_metrics;
};

static void free_cell(gpointer entry)
{
    result_cell *cell = entry;
    for (unsigned i = 0; i < cell->metrics->len; i++)
        g_array_unref(g_array_index(cell->metrics, metric_values, i).values);
    g_array_unref(cell->metrics);
    g_array_unref(cell->failures);
    g_array_unref(cell->samples);
    g_free(cell);
}

static void free_source(gpointer entry)
{
    result_source *source = entry;
    manifest_free(source->run);
    g_free(source->path);
    g_free(source);
}

result_set *results_new(void)
{
    result_set *set = g_new0(result_set, 1);
    set->cells = g_ptr_array_new_with_free_func(free_cell);
    set->sources = g_ptr_array_new_with_free_func(free_source);
    set->notes = g_ptr_array_new_with_free_func(g_free);
    set->index = g_new(struct set_index, 1);
    *set->index = (struct set_index){
        .cells = cell_table_new(NULL),
        .metric_names = g_hash_table_new(g_str_hash, g_str_equal),
        .texts = g_string_chunk_new(4096),
        .scratch = g_string_new(NULL),
        .machine = "",
    };
    return set;
}

void results_free(result_set *set)
{
    if (!set)
        return;
    g_hash_table_unref(set->index->cells);
    g_hash_table_unref(set->index->metric_names);
    g_string_chunk_free(set->index->texts);
    g_string_free(set->index->scratch, TRUE);
    g_free(set->index);
    g_ptr_array_unref(set->cells);
    g_ptr_array_unref(set->sources);
    g_ptr_array_unref(set->notes);
    g_free(set);
}

static char *keep_text(result_set *set, const char *text)
{
    return g_string_chunk_insert_const(set->index->texts, text ? text : "");
}

void results_add_source(result_set *set, const char *path, manifest *run)
{
    result_source *source = g_new(result_source, 1);
    *source = (result_source){g_strdup(path), run};
    g_ptr_array_add(set->sources, source);
    set->index->machine = keep_text(set, run ? run->host.kind : NULL);
}

const result_cell *results_find(const result_set *set, const cell_key *key)
{
    cell_key placed = *key;
    if (!placed.machine)
        placed.machine = set->index->machine;
    return g_hash_table_lookup(set->index->cells, &placed);
}

static const char *machine_of(result_set *set, const char *metrics)
{
    if (metrics && strstr(metrics, METRIC_MACHINE "=")) {
        char *cursor = g_string_assign(set->index->scratch, metrics)->str;
        for (char *name, *value; pairs_next(&cursor, &name, &value);)
            if (strcmp(name, METRIC_MACHINE) == 0)
                return keep_text(set, value);
    }
    return set->index->machine;
}

static result_cell *cell_of(result_set *set, const result_row *row)
{
    cell_key key = row->cell;
    key.machine = machine_of(set, row->metrics);
    result_cell *cell = g_hash_table_lookup(set->index->cells, &key);
    if (cell)
        return cell;
    key.workload = keep_text(set, key.workload);
    key.scheduler = keep_text(set, key.scheduler);
    key.params = keep_text(set, key.params);
    key.machine = keep_text(set, key.machine);
    cell = g_new(result_cell, 1);
    *cell = (result_cell){
        .key = key,
        .samples = g_array_new(FALSE, FALSE, sizeof(sample)),
        .failures = g_array_new(FALSE, FALSE, sizeof(failure)),
        .metrics = g_array_new(FALSE, FALSE, sizeof(metric_values)),
        .answer = "",
        .other_answer = "",
    };
    g_ptr_array_add(set->cells, cell);
    g_hash_table_insert(set->index->cells, &cell->key, cell);
    return cell;
}

/* NULL once there are too many names. */
static const char *keep_metric_name(result_set *set, const char *name)
{
    struct set_index *index = set->index;
    char *kept = g_hash_table_lookup(index->metric_names, name);
    if (!kept && g_hash_table_size(index->metric_names) < METRIC_NAMES_MAX) {
        kept = keep_text(set, name);
        g_hash_table_add(index->metric_names, kept);
    } else if (!kept && !index->too_many_metrics) {
        index->too_many_metrics = true;
        g_ptr_array_add(
            set->notes,
            g_strdup_printf("Metrics past the first %d names were left out.", METRIC_NAMES_MAX));
    }
    return kept;
}

/* A cell's rows list the same metrics in the same order, so `*next` is nearly always the one. */
static void add_metric(result_set *set, GArray *metrics, unsigned *next, const char *name,
                       double value)
{
    if (set->times_only)
        return;
    unsigned at = *next;
    if (at >= metrics->len || strcmp(g_array_index(metrics, metric_values, at).name, name) != 0) {
        name = keep_metric_name(set, name);
        if (!name)
            return;
        for (at = 0; at < metrics->len && g_array_index(metrics, metric_values, at).name != name;)
            at++;
        if (at == metrics->len) {
            metric_values added = {name, g_array_new(FALSE, FALSE, sizeof(double))};
            g_array_append_val(metrics, added);
        }
    }
    g_array_append_val(g_array_index(metrics, metric_values, at).values, value);
    *next = at + 1;
}

/* Returns the row's sitting, which is among them. */
static uint32_t add_metrics(result_set *set, result_cell *cell, const result_row *row)
{
    if (set->times_only && !(row->metrics && strstr(row->metrics, METRIC_RESUMED)))
        return 0;
    uint32_t sitting = 0;
    unsigned next = 0;
    if (isfinite(row->cpu_seconds) && row->cpu_seconds >= 0)
        add_metric(set, cell->metrics, &next, "cpu_seconds", row->cpu_seconds);
    if (row->peak_rss_bytes > 0)
        add_metric(set, cell->metrics, &next, "peak_rss_bytes", (double)row->peak_rss_bytes);
    char *cursor = g_string_assign(set->index->scratch, row->metrics ? row->metrics : "")->str;
    double number = 0;
    for (char *name, *value; pairs_next(&cursor, &name, &value);) {
        if (!number_read(value, &number) || !isfinite(number) || strcmp(name, METRIC_NODE) == 0)
            continue;
        if (strcmp(name, METRIC_RESUMED) == 0)
            sitting = (uint32_t)CLAMP(number, 0, UINT32_MAX);
        else
            add_metric(set, cell->metrics, &next, name, number);
    }
    return sitting;
}

static void add_failure(result_set *set, result_cell *cell, run_status status, const char *message)
{
    for (unsigned i = 0; i < cell->failures->len; i++) {
        failure *earlier = &g_array_index(cell->failures, failure, i);
        if (earlier->status == status) {
            earlier->count++;
            return;
        }
    }
    failure first = {status, 1, keep_text(set, message)};
    g_array_append_val(cell->failures, first);
}

const result_cell *results_add(result_set *set, const result_row *row)
{
    result_cell *cell = cell_of(set, row);
    set->rows++;
    if (row->status != RUN_OK) {
        add_failure(set, cell, row->status, row->message);
    } else if (!time_is_usable(row->seconds)) {
        add_failure(set, cell, RUN_SKIPPED, "the row has no usable time");
    } else {
        if (cell->samples->len == 0)
            cell->answer = keep_text(set, row->answer);
        else if (!*cell->other_answer && row->answer && strcmp(row->answer, cell->answer) != 0)
            cell->other_answer = keep_text(set, row->answer);
        sample timed = {row->seconds, row->round, MAX(set->sources->len, 1) - 1,
                        add_metrics(set, cell, row)};
        g_array_append_val(cell->samples, timed);
    }
    return cell;
}

static int order_cells(gconstpointer a, gconstpointer b)
{
    const result_cell *const *first = a;
    const result_cell *const *second = b;
    return cell_key_order(&(*first)->key, &(*second)->key);
}

GPtrArray *results_sorted(const result_set *set)
{
    GPtrArray *cells = g_ptr_array_sized_new(set->cells->len);
    g_ptr_array_extend(cells, set->cells, NULL, NULL);
    g_ptr_array_sort(cells, order_cells);
    return cells;
}
