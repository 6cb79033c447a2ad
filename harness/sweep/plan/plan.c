#include "sweep/plan/plan.h"

#include "sweep/plan/bounds.h"
#include "sweep/plan/list.h"
#include "sweep/plan/product.h"
#include "sweep/plan/programs.h"
#include "workloads/catalog.h"

#include <string.h>

typedef struct planner {
    plan *made;
    launcher *processes;
    bool wide, ladder;
    GHashTable *index; /* the cells so far */
    /* Each `set`, by origin and value: why it fits no workload so far, or NULL once it has. */
    GHashTable *sets;
    size_t values_read, bytes_read;
    /* The experiment at hand. */
    const experiment *asked;
    plan_cell pattern;
} planner;

static subject *open_subject(planner *self, const char *word, GError **error)
{
    const char *folder = self->asked->folder;
    bool beside_file = folder && subject_is_file(word) && !g_path_is_absolute(word);
    g_autofree char *path = beside_file ? g_build_filename(folder, word, NULL) : g_strdup(word);
    g_autofree char *lower = g_ascii_strdown(word, -1);
    /* Beside commands, a word that is no workload is the name of the work that they do. */
    bool is_label = !subject_is_file(word) && !catalog_find(lower) &&
                    experiment_get(self->asked, OPTION_COMMAND);
    subject *work = g_hash_table_lookup(self->made->subjects, is_label ? "" : path);
    if (work)
        return work;
    work = is_label ? subject_for_commands()
                    : subject_open(path, self->processes, self->pattern.options.timeout, error);
    if (work)
        g_hash_table_insert(self->made->subjects, g_strdup(is_label ? "" : path), work);
    return work;
}

/* False if the name already stands for other code. */
static bool claim(plan *made, const char *name, const char *identity)
{
    const char *known = g_hash_table_lookup(made->sources, name);
    if (!known)
        g_hash_table_insert(made->sources, g_strdup(name), g_strdup(identity));
    return !known || g_str_equal(known, identity);
}

static bool name_workload(planner *self, const subject *work, const char *word, GError **error)
{
    const setting *given = experiment_get(self->asked, OPTION_NAME);
    bool own_name = work->kind != SUBJECT_COMMANDS && work->declared.name[0];
    const char *name = given ? given->value : own_name ? work->declared.name : word;
    /* Two versions of one plug-in go by their files' names. */
    if (!given && !claim(self->made, name, work->identity))
        name = word;
    if (!name_check(self->pattern.origin, name, error))
        return false;
    if (!claim(self->made, name, work->identity))
        return fail_input(error, "%stwo workloads are named '%s'", self->pattern.origin, name);
    self->pattern.key.workload = g_string_chunk_insert_const(self->made->text, name);
    return true;
}

static bool claim_commands(planner *self, const GPtrArray *contenders, GError **error)
{
    for (unsigned i = 0; i < contenders->len; i++) {
        const contender *rival = contenders->pdata[i];
        if (!rival->command)
            continue;
        g_autofree char *name = g_strjoin("/", self->pattern.key.workload, rival->name, NULL);
        g_autofree char *identity = template_identity(rival->command);
        if (!claim(self->made, name, identity))
            return setting_fail(rival->given, error, "another command is named %s", name);
        const char *word = template_shell_operator(rival->command);
        if (word)
            g_ptr_array_add(self->made->notes,
                            g_strdup_printf("%s gets '%s' as an argument: no shell reads a "
                                            "command, unless it is sh -c '...'",
                                            name, word));
    }
    return true;
}

static void track_sets(planner *self, const axes_source *from)
{
    g_autoptr(GPtrArray) sets = experiment_get_all(self->asked, OPTION_SET);
    for (unsigned i = 0; i < sets->len; i++) {
        const setting *given = sets->pdata[i];
        g_autofree char *key = g_strconcat(given->origin, given->value, NULL);
        g_autoptr(GError) misfit = NULL;
        if (axes_param_applies(from, given, &misfit) || !g_hash_table_contains(self->sets, key))
            g_hash_table_insert(self->sets, g_steal_pointer(&key),
                                misfit ? g_strdup(misfit->message) : NULL);
    }
}

static void note_unused_options(planner *self, const GPtrArray *commands)
{
    for (option_id option = OPTION_SCHEDULER; option <= OPTION_SIZE; option++) {
        const setting *given = experiment_get(self->asked, option);
        if (given && !contenders_use(commands, option_table[option].name))
            g_ptr_array_add(self->made->notes,
                            g_strdup_printf("%s does not reach %s: no command has {%s}",
                                            given->origin, self->pattern.key.workload,
                                            option_table[option].name));
    }
}

/* `preset` is the workload's default for the option, and 0 if it has no such setting. */
static void note_if_lacking(planner *self, option_id option, int64_t preset,
                            const GPtrArray *contenders)
{
    const setting *given = experiment_get(self->asked, option);
    const char *name = option_table[option].name;
    if (given && !preset && !contenders_use(contenders, name))
        g_ptr_array_add(self->made->notes,
                        g_strdup_printf("%s does not reach %s, which declares no %s", given->origin,
                                        self->pattern.key.workload, name));
}

static bool add_workload(planner *self, const setting *given, const char *word, GError **error)
{
    self->bytes_read += experiment_bytes(self->asked);
    if (self->bytes_read > SWEEP_MAX_BYTES)
        return setting_fail(given, error,
                            "the settings are too long: the limit is %d bytes over all workloads",
                            SWEEP_MAX_BYTES);
    const subject *work = open_subject(self, word, error);
    if (!work)
        return setting_blame(given, error);
    self->pattern.work = work;
    GPtrArray *contenders = contenders_choose(self->asked, work, self->wide, error);
    if (!contenders)
        return false;
    g_ptr_array_add(self->made->contenders, contenders);

    const axes_source from = {
        self->asked, work,         contenders,        launcher_usable_cores(self->processes),
        self->wide,  self->ladder, &self->values_read};
    g_autoptr(axes) values = axes_read(&from, error);
    if (!values || !name_workload(self, work, word, error) ||
        !claim_commands(self, contenders, error))
        return false;
    track_sets(self, &from);
    if (work->kind == SUBJECT_COMMANDS) {
        note_unused_options(self, contenders);
    } else {
        note_if_lacking(self, OPTION_THRESHOLD, work->declared.threshold, contenders);
        note_if_lacking(self, OPTION_SIZE, work->declared.size, contenders);
    }
    return product_add(self->made, self->index, &self->pattern, contenders, values, error);
}

static bool add_listed_workloads(planner *self, const setting *given, GError **error)
{
    if (g_file_test(given->value, G_FILE_TEST_EXISTS)) /* its name may hold a comma */
        return add_workload(self, given, given->value, error);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!list_expand(given->value, LIST_WORDS, 0, words, error))
        return setting_blame(given, error);
    for (unsigned i = 0; i < words->len; i++)
        if (!add_workload(self, given, words->pdata[i], error))
            return false;
    return true;
}

static bool add_experiment(planner *self, const experiment *asked, GError **error)
{
    g_autofree char *origin = asked->origin ? g_strconcat(asked->origin, ": ", NULL) : g_strdup("");
    self->asked = asked;
    self->pattern.origin = g_string_chunk_insert_const(self->made->text, origin);
    if (!run_options_read(asked, &self->pattern.options, error))
        return false;
    g_autoptr(GPtrArray) lists = experiment_get_all(asked, OPTION_WORKLOAD);
    for (unsigned i = 0; i < lists->len; i++)
        if (!add_listed_workloads(self, lists->pdata[i], error))
            return false;
    if (lists->len > 0)
        return true;

    if (!asked->section && !experiment_get(asked, OPTION_COMMAND))
        return fail_input(error, "%snothing to measure: give a workload or a command", origin);
    char unnamed[] = "command", nowhere[] = "";
    const setting implied = {OPTION_WORKLOAD, asked->section ? asked->section : unnamed,
                             asked->origin ? asked->origin : nowhere};
    return add_workload(self, &implied, implied.value, error);
}

static bool check_whole(const planner *self, GError **error)
{
    GHashTableIter sets;
    g_hash_table_iter_init(&sets, self->sets);
    for (gpointer misfit = NULL; g_hash_table_iter_next(&sets, NULL, &misfit);)
        if (misfit)
            return fail_input(error, "%s", (const char *)misfit);
    uint64_t rows = 0;
    for (unsigned i = 0; i < self->made->cells->len; i++)
        rows += ((const plan_cell *)self->made->cells->pdata[i])->options.rounds;
    return rows <= ROWS_MAX ||
           fail_input(error,
                      "%sthe sweep is too large: with --repeat it has %" G_GUINT64_FORMAT
                      " runs, and the limit is %d",
                      self->pattern.origin, rows, ROWS_MAX);
}

plan *plan_new(const GPtrArray *experiments, plan_defaults defaults, launcher *processes,
               GError **error)
{
    g_autoptr(plan) made = g_new(plan, 1);
    *made = (plan){
        .cells = g_ptr_array_new_with_free_func(g_free),
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .subjects =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)subject_free),
        .contenders = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .text = g_string_chunk_new(4096),
    };
    g_autoptr(GHashTable) index = cell_table_new(NULL);
    g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    planner self = {.made = made,
                    .processes = processes,
                    .wide = defaults != PLAN_ONE_SETTING,
                    .ladder = defaults == PLAN_WITH_THRESHOLDS,
                    .index = index,
                    .sets = sets};
    if (!sweep_options_read(experiments, &made->options, error))
        return NULL;
    for (unsigned i = 0; i < experiments->len; i++)
        if (!add_experiment(&self, experiments->pdata[i], error))
            return NULL;
    if (!check_whole(&self, error))
        return NULL;
    programs_identify(made);
    return g_steal_pointer(&made);
}

void plan_free(plan *self)
{
    g_ptr_array_unref(self->cells);
    g_free(self->options.out);
    g_hash_table_unref(self->sources);
    g_ptr_array_unref(self->notes);
    g_hash_table_unref(self->subjects);
    g_ptr_array_unref(self->contenders);
    g_string_chunk_free(self->text);
    g_free(self);
}
