#include "sweep/plan/axes.h"

#include "sweep/plan/bounds.h"
#include "sweep/plan/list.h"
#include "workloads/support/param.h"

#include <string.h>

static bool expand(const axes_source *from, const char *list, list_kind kind, GPtrArray *items,
                   GError **error)
{
    unsigned before = items->len;
    if (!list_expand(list, kind, from->cores, items, error))
        return false;
    *from->values_read += items->len - before;
    return *from->values_read <= SWEEP_MAX_VALUES ||
           fail_input(error, "the lists are too long: the limit is %d values over all workloads",
                      SWEEP_MAX_VALUES);
}

static bool add_numbers(const axes_source *from, const char *list, int64_t most, GHashTable *seen,
                        GArray *values, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    if (!expand(from, list, LIST_NUMBERS, items, error))
        return false;
    for (unsigned i = 0; i < items->len; i++) {
        const char *item = items->pdata[i];
        if (i > 0 && item[0] == '0' && strlen(item) == 3 && strspn(item, G_CSET_DIGITS) == 3)
            return fail_input(error, "a comma separates values, so write '%.80s,%s' without it",
                              (const char *)items->pdata[i - 1], item);
        int64_t value = 0;
        if (!list_integer(item, 1, most, &value, error))
            return false;
        if (g_hash_table_add(seen, g_strdup_printf("%" G_GINT64_FORMAT, value)))
            g_array_append_val(values, value);
    }
    return list_within_limit(values->len, error);
}

/* Leaves `values` empty if the option was not given. */
static bool read_numbers(const axes_source *from, option_id option, int64_t most, GArray *values,
                         GError **error)
{
    g_autoptr(GPtrArray) lists = experiment_get_all(from->asked, option);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < lists->len; i++) {
        const setting *given = lists->pdata[i];
        if (!add_numbers(from, given->value, most, seen, values, error))
            return setting_blame(given, error);
    }
    return true;
}

static bool read_threads(const axes_source *from, GArray *values, GError **error)
{
    if (!read_numbers(from, OPTION_THREADS, HEIST_MAX_WORKERS, values, error))
        return false;
    if (values->len > 0)
        return true;
    int64_t most = MIN(from->cores, HEIST_MAX_WORKERS);
    for (int64_t threads = 1; from->wide && threads < most; threads *= 2)
        g_array_append_val(values, threads);
    g_array_append_val(values, most);
    return true;
}

/* A size or threshold. The list is checked even where it does not apply. */
static bool read_amounts(const axes_source *from, option_id option, int64_t preset, int64_t most,
                         GArray *values, GError **error)
{
    if (!read_numbers(from, option, most > 0 ? most : INT64_MAX, values, error))
        return false;
    if (preset == 0 && !contenders_use(from->contenders, option_table[option].name))
        g_array_set_size(values, 0);
    if (values->len == 0)
        g_array_append_val(values, preset);
    return true;
}

/* The finest of these steps that keeps the ladder at about a dozen rungs. */
static int64_t ladder_step(int64_t top)
{
    return top <= 4096 ? 2 : top <= 20000000 ? 4 : 10;
}

/* Adds to the workload's own threshold. A cell that is listed twice is made once. */
static void add_ladder(const axes_source *from, axes *self)
{
    int64_t preset = from->work->declared.threshold, top = 0;
    if (!from->ladder || experiment_get(from->asked, OPTION_THRESHOLD) ||
        (preset == 0 && !contenders_use(from->contenders, "threshold")))
        return;
    for (unsigned i = 0; i < self->sizes->len; i++)
        top = MAX(top, g_array_index(self->sizes, int64_t, i));
    if (top == 0)
        top = MAX(preset, 1 << 20);
    g_array_set_size(self->thresholds, preset ? 1 : 0);
    int64_t step = ladder_step(top);
    for (int64_t rung = 1; rung<top; rung = rung> top / step ? top : rung * step)
        g_array_append_val(self->thresholds, rung);
    g_array_append_val(self->thresholds, top);
}

/* Letter case matters only between a workload's own parameters. */
static const heist_param *find_declared(const subject *work, const char *name, GError **error)
{
    param_problem problem;
    const heist_param *exact = param_find(&work->declared, name, &problem);
    for (const heist_param *param = work->declared.params; !exact && param && param->name; param++)
        if (g_ascii_strcasecmp(param->name, name) == 0)
            return param;
    if (!exact)
        fail_input(error, "%s", problem.text);
    return exact;
}

bool axes_param_applies(const axes_source *from, const setting *given, GError **error)
{
    g_autofree char *name = setting_param_name(given);
    if (g_strv_contains((const char *const[]){"threads", "threshold", "size", "scheduler", NULL},
                        name))
        return setting_fail(given, error, "%s has an option of its own: --%s", name, name);
    if (from->work->kind != SUBJECT_COMMANDS)
        return find_declared(from->work, name, error) || setting_blame(given, error);
    return contenders_use(from->contenders, name) ||
           setting_fail(given, error, "no command has the placeholder {%.80s}", name);
}

static GPtrArray *values_of(axes *self, const char *name)
{
    for (unsigned i = 0; i < self->params->len; i++)
        if (g_str_equal(g_array_index(self->params, param_axis, i).name, name))
            return g_array_index(self->params, param_axis, i).values;
    param_axis added = {g_strdup(name), g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(self->params, added);
    return added.values;
}

/* Replaces `*text` with the spelling that equal values share. */
static bool spell(const heist_param *param, char **text, GError **error)
{
    g_autofree char *typed =
        param->kind == HEIST_PARAM_DURATION ? g_ascii_strdown(*text, -1) : g_strdup(*text);
    param_value value;
    param_problem problem;
    if (!param_parse(param, typed, &value, &problem))
        return fail_input(error, "%s", problem.text);
    g_free(*text);
    *text = g_strdup(value.text);
    return true;
}

static list_kind list_kind_of(const heist_param *param)
{
    if (!param)
        return LIST_UNTYPED;
    if (param->kind == HEIST_PARAM_INTEGER || param->kind == HEIST_PARAM_REAL)
        return LIST_NUMBERS;
    return param->kind == HEIST_PARAM_DURATION ? LIST_DURATIONS : LIST_WORDS;
}

static bool read_set(const axes_source *from, const setting *given, axes *self, GError **error)
{
    g_autofree char *name = setting_param_name(given);
    const char *equals = strchr(given->value, '=');
    if (!equals || !name[0])
        return fail_input(error, "'%.80s' is not NAME=LIST, such as k=10,100", given->value);
    if (!g_utf8_validate(given->value, -1, NULL))
        return fail_input(error, "the values of %.80s are not UTF-8", name);
    if (!axes_param_applies(from, given, NULL))
        return true;
    const heist_param *param = find_declared(from->work, name, NULL);
    GPtrArray *values = values_of(self, param ? param->name : name);
    unsigned next = values->len;
    if (!expand(from, equals + 1, list_kind_of(param), values, error))
        return false;
    for (; param && next < values->len; next++)
        if (!spell(param, (char **)&values->pdata[next], error))
            return false;
    return true;
}

static bool read_params(const axes_source *from, axes *self, GError **error)
{
    g_autoptr(GPtrArray) sets = experiment_get_all(from->asked, OPTION_SET);
    for (unsigned i = 0; i < sets->len; i++)
        if (!read_set(from, sets->pdata[i], self, error))
            return setting_blame(sets->pdata[i], error);

    /* Defaults are part of a cell, so that it is the same cell if they are spelled out. */
    const heist_workload *declared = &from->work->declared;
    for (const heist_param *param = declared->params; param && param->name; param++) {
        GPtrArray *values = values_of(self, param->name);
        if (values->len > 0)
            continue;
        if (!template_name_is_valid(param->name))
            return fail_input(
                error, "%s: the parameter name '%.80s' must be a word of letters, digits, _ and -",
                declared->name, param->name);
        g_ptr_array_add(values, g_strdup(param->preset ? param->preset : ""));
        if (!spell(param, (char **)&values->pdata[0], error)) {
            g_prefix_error(error, "%s has a bad default: ", declared->name);
            return false;
        }
    }
    return true;
}

static void param_axis_clear(gpointer data)
{
    param_axis *axis = data;
    g_free(axis->name);
    g_ptr_array_unref(axis->values);
}

axes *axes_read(const axes_source *from, GError **error)
{
    axes *self = g_new(axes, 1);
    self->threads = g_array_new(FALSE, FALSE, sizeof(int64_t));
    self->thresholds = g_array_new(FALSE, FALSE, sizeof(int64_t));
    self->sizes = g_array_new(FALSE, FALSE, sizeof(int64_t));
    self->params = g_array_new(FALSE, FALSE, sizeof(param_axis));
    g_array_set_clear_func(self->params, param_axis_clear);
    self->threads_given = experiment_get(from->asked, OPTION_THREADS) != NULL;

    const heist_workload *declared = &from->work->declared;
    bool valid =
        read_threads(from, self->threads, error) &&
        read_amounts(from, OPTION_THRESHOLD, declared->threshold, 0, self->thresholds, error) &&
        read_amounts(from, OPTION_SIZE, declared->size, declared->max_size, self->sizes, error) &&
        read_params(from, self, error);
    if (valid)
        add_ladder(from, self);
    else
        g_clear_pointer(&self, axes_free);
    return self;
}

void axes_free(axes *self)
{
    g_array_unref(self->threads);
    g_array_unref(self->thresholds);
    g_array_unref(self->sizes);
    g_array_unref(self->params);
    g_free(self);
}

double axes_param_count(const axes *self)
{
    double count = 1;
    for (unsigned i = 0; i < self->params->len; i++)
        count *= g_array_index(self->params, param_axis, i).values->len;
    return count;
}

pairs *axes_params_at(const axes *self, size_t index)
{
    pairs *chosen = pairs_new();
    for (unsigned i = self->params->len; i-- > 0;) {
        const param_axis *axis = &g_array_index(self->params, param_axis, i);
        pairs_set(chosen, axis->name, axis->values->pdata[index % axis->values->len]);
        index /= axis->values->len;
    }
    return chosen;
}
