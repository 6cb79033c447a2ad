#include "sweep/plan/product.h"

#include "base/number.h"
#include "sweep/plan/bounds.h"

#include <string.h>

/* One contender's part of the product. */
typedef struct slice {
    const int64_t *threads, *thresholds;
    size_t thread_count, threshold_count;
} slice;

static slice slice_of(const contender *rival, const GPtrArray *contenders, const axes *values)
{
    static const int64_t one = 1, none = 0;
    slice part = {&one, &none, 1, 1};
    /* For a lone program that is not told its threads, a single count is the user's label. */
    bool labelled = rival->command && contenders->len == 1 && values->threads_given &&
                    values->threads->len == 1;
    if (labelled || contender_takes_threads(rival)) {
        part.threads = &g_array_index(values->threads, int64_t, 0);
        part.thread_count = values->threads->len;
    }
    if (contender_takes_threshold(rival)) {
        part.thresholds = &g_array_index(values->thresholds, int64_t, 0);
        part.threshold_count = values->thresholds->len;
    }
    return part;
}

static void add_once(plan *into, GHashTable *index, const plan_cell *cell)
{
    plan_cell *known = g_hash_table_lookup(index, &cell->key);
    if (known) {
        known->options.rounds = MAX(known->options.rounds, cell->options.rounds);
        return;
    }
    plan_cell *added = g_new(plan_cell, 1);
    *added = *cell;
    g_ptr_array_add(into->cells, added);
    g_hash_table_insert(index, &added->key, added);
}

static const char *keep_params(plan *into, const pairs *params)
{
    g_autofree char *text = pairs_format(params);
    return g_string_chunk_insert_const(into->text, text);
}

static bool choose_params(plan *into, plan_cell *cell, const axes *values, size_t choice,
                          GError **error)
{
    g_autoptr(pairs) params = axes_params_at(values, choice);
    cell->params = keep_params(into, params);
    if (strlen(cell->params) > PARAMS_MAX_BYTES)
        return fail_input(error, "%s--set: a cell's parameters are too long: the limit is %d bytes",
                          cell->origin, PARAMS_MAX_BYTES);
    /* Pinned and unpinned runs are different cells, so that a folder never pools them. */
    if (cell->options.pin)
        pairs_set(params, "pin", "yes");
    cell->key.params = keep_params(into, params);
    return true;
}

static bool add_slice(plan *into, GHashTable *index, plan_cell cell, const slice *part,
                      const axes *values, GError **error)
{
    size_t choices = (size_t)axes_param_count(values);
    size_t settings = part->threshold_count * part->thread_count;
    for (size_t choice = 0; choice < choices; choice++) {
        if (!choose_params(into, &cell, values, choice, error))
            return false;
        for (size_t i = 0; i < values->sizes->len * settings; i++) {
            cell.key.size = g_array_index(values->sizes, int64_t, i / settings);
            cell.key.threshold = part->thresholds[i % settings / part->thread_count];
            cell.key.threads = (unsigned)part->threads[i % part->thread_count];
            add_once(into, index, &cell);
        }
    }
    if (!cell.rival->command)
        return true;
    /* Its cells all have the same placeholders, so the last stands for them. */
    g_auto(GStrv) words = cell_command(&cell, error);
    return words || setting_blame(cell.rival->given, error);
}

bool product_add(plan *into, GHashTable *index, const plan_cell *pattern,
                 const GPtrArray *contenders, const axes *values, GError **error)
{
    slice parts[CONTENDERS_MAX];
    double total = into->cells_asked;
    for (unsigned i = 0; i < contenders->len; i++) {
        parts[i] = slice_of(contenders->pdata[i], contenders, values);
        total += (double)(parts[i].thread_count * parts[i].threshold_count) * values->sizes->len *
                 axes_param_count(values);
    }
    if (total > CELLS_MAX)
        return fail_input(error,
                          "%sthe sweep is too large: it has at least %s cells, and the limit is %d",
                          pattern->origin, number_plain(MIN(total, 1e15)).text, CELLS_MAX);
    into->cells_asked = (unsigned)total;
    for (unsigned i = 0; i < contenders->len; i++) {
        plan_cell cell = *pattern;
        cell.rival = contenders->pdata[i];
        cell.key.scheduler = cell.rival->name;
        if (!add_slice(into, index, cell, &parts[i], values, error))
            return false;
    }
    return true;
}
