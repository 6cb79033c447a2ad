#include "slurm/order.h"

#include "base/file.h"
#include "slurm/client.h"
#include "slurm/record.h"
#include "sweep/plan/experiment.h"
#include "sweep/plan/home.h"

#include <string.h>
#include <unistd.h>

#define ORDERS_FOLDER "slurm"
#define ORDER_FILE "order"
#define SCRIPT_FILE "job.sh"
#define NAME_PATTERN "\\d+-[0-9a-f]{16}"

/* Section, origin, folder, and each setting's option, value and origin. */
#define EXPERIMENT_TYPE "(maymaymaya(sayay))"
#define EXPERIMENT_FORMAT "(m^aym^aym^aya(sayay))"
#define ORDER_FORMAT "(s^aya" EXPERIMENT_TYPE "^aaybuaas)"
#define ORDER_TYPE "(saya" EXPERIMENT_TYPE "aaybuaas)"

/* Paths reach the script as arguments, so neither sh nor sbatch ever parses them. It opens its own
 * log because sbatch reads --output as a pattern, in which not every path can be written. */
static const char script[] = "#!/bin/sh\n"
                             "exec \"$1\" sweep " ORDER_TASK_OPTION " \"$2\" "
                             ">>\"$2/${SLURM_ARRAY_TASK_ID:-0}.log\" 2>&1\n";

void order_terms_clear(order_terms *terms)
{
    g_free(terms->request);
    g_free(terms->directory);
    g_clear_pointer(&terms->experiments, g_ptr_array_unref);
    g_strfreev(terms->sbatch_options);
}

void order_free(order *self)
{
    order_terms_clear(&self->terms);
    g_ptr_array_unref(self->tasks);
    g_free(self->folder);
    g_free(self);
}

static GVariant *pack_experiment(const experiment *asked)
{
    GVariantBuilder settings;
    g_variant_builder_init(&settings, G_VARIANT_TYPE("a(sayay)"));
    for (unsigned i = 0; i < asked->settings->len; i++) {
        const setting *given = asked->settings->pdata[i];
        g_variant_builder_add(&settings, "(s^ay^ay)", option_table[given->option].name,
                              given->value, given->origin);
    }
    return g_variant_new(EXPERIMENT_FORMAT, asked->section, asked->origin, asked->folder,
                         &settings);
}

static experiment *unpack_experiment(GVariant *packed)
{
    experiment *asked = experiment_new();
    g_autoptr(GVariantIter) settings = NULL;
    g_variant_get(packed, EXPERIMENT_FORMAT, &asked->section, &asked->origin, &asked->folder,
                  &settings);
    const char *name = NULL, *value = NULL, *origin = NULL;
    while (g_variant_iter_next(settings, "(&s^&ay^&ay)", &name, &value, &origin))
        for (option_id option = 0; option < OPTION_COUNT; option++)
            if (g_str_equal(name, option_table[option].name))
                experiment_add(asked, option, value, origin);
    return asked;
}

static GVariant *pack_order(const order_terms *terms, const GPtrArray *workloads, unsigned count)
{
    GVariantBuilder experiments, tasks;
    g_variant_builder_init(&experiments, G_VARIANT_TYPE("a" EXPERIMENT_TYPE));
    for (unsigned i = 0; i < terms->experiments->len; i++)
        g_variant_builder_add_value(&experiments, pack_experiment(terms->experiments->pdata[i]));
    g_variant_builder_init(&tasks, G_VARIANT_TYPE("aas"));
    for (unsigned task = 0; task < count; task++) {
        g_variant_builder_open(&tasks, G_VARIANT_TYPE_STRING_ARRAY);
        for (unsigned i = task; i < workloads->len; i += count)
            g_variant_builder_add(&tasks, "s", workloads->pdata[i]);
        g_variant_builder_close(&tasks);
    }
    return g_variant_new(ORDER_FORMAT, terms->request, terms->directory, &experiments,
                         terms->sbatch_options, (gboolean)terms->show_output, terms->user, &tasks);
}

order *order_read(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ORDER_FILE, NULL);
    g_autoptr(GVariant) packed = record_read(path, ORDER_TYPE, error);
    if (!packed)
        return NULL;
    order *self = g_new(order, 1);
    *self = (order){.folder = g_canonicalize_filename(folder, NULL),
                    .terms.experiments = experiment_array_new(),
                    .tasks = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    self->name = strrchr(self->folder, '/') + 1;
    self->number = (unsigned)g_ascii_strtoull(self->name, NULL, 10);
    order_terms *terms = &self->terms;
    g_autoptr(GVariantIter) experiments = NULL, tasks = NULL;
    gboolean show_output = FALSE;
    g_variant_get(packed, ORDER_FORMAT, &terms->request, &terms->directory, &experiments,
                  &terms->sbatch_options, &show_output, &terms->user, &tasks);
    terms->show_output = show_output;
    for (GVariant *one = NULL; g_variant_iter_loop(experiments, "@*", &one);)
        g_ptr_array_add(terms->experiments, unpack_experiment(one));
    for (GStrv workloads = NULL; g_variant_iter_next(tasks, "^as", &workloads);)
        g_ptr_array_add(self->tasks, workloads);
    return self;
}

order *order_create(const char *results, unsigned number, const order_terms *terms,
                    const GPtrArray *workloads, unsigned most_tasks, GError **error)
{
    /* The random part finds the order's jobs in the queue, even if the folder was made anew. */
    g_autofree char *name = g_strdup_printf("%u-%08x%08x", number, g_random_int(), g_random_int());
    g_autofree char *folder = g_build_filename(results, ORDERS_FOLDER, name, NULL);
    g_autofree char *script_path = g_build_filename(folder, SCRIPT_FILE, NULL);
    g_autofree char *path = g_build_filename(folder, ORDER_FILE, NULL);
    g_autoptr(GString) text = g_string_new(script);
    bool stored =
        file_make_folder(folder, error) && file_replace(script_path, text, error) &&
        record_write(path, pack_order(terms, workloads, MIN(workloads->len, most_tasks)), error);
    return stored ? order_read(folder, error) : NULL;
}

void order_withdraw(const order *self)
{
    for (const char *const *name = (const char *const[]){ORDER_FILE, SCRIPT_FILE, NULL}; *name;
         name++) {
        g_autofree char *path = g_build_filename(self->folder, *name, NULL);
        unlink(path);
    }
    rmdir(self->folder);
}

static int by_number(gconstpointer a, gconstpointer b)
{
    const order *const *first = a, *const *second = b;
    return ((*first)->number > (*second)->number) - ((*first)->number < (*second)->number);
}

GPtrArray *orders_read(const char *results, GError **error)
{
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)order_free);
    g_autofree char *parent = g_build_filename(results, ORDERS_FOLDER, NULL);
    g_autoptr(GDir) listing = file_make_folder(parent, error) ? g_dir_open(parent, 0, error) : NULL;
    if (!listing)
        return NULL;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        g_autofree char *path = g_build_filename(folder, ORDER_FILE, NULL);
        if (!g_regex_match_simple("^" NAME_PATTERN "$", name, G_REGEX_RAW, 0) ||
            !g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        order *stored = order_read(folder, error);
        if (!stored)
            return NULL;
        g_ptr_array_add(orders, stored);
    }
    g_ptr_array_sort(orders, by_number);
    return g_steal_pointer(&orders);
}

static void add_words(GPtrArray *words, const char *const *more)
{
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

char *order_submit(const order *self, unsigned first, unsigned count, bool as_array,
                   const char *node, GError **error)
{
    g_autofree char *executable = g_file_read_link(OWN_EXECUTABLE, error);
    if (!executable)
        return NULL;
    /* Of two values for an option, sbatch takes the later. */
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_words(words,
              (const char *[]){"--parsable", "--job-name=heist", "--output=/dev/null", NULL});
    add_words(words, (const char *const *)self->terms.sbatch_options);
    /* --parsable again, to be swallowed in place of a value that the user's last option lacks. */
    add_words(words, (const char *[]){"--parsable", "--nodes=1", "--exclusive", NULL});
    if (as_array)
        g_ptr_array_add(words, g_strdup_printf("--array=%u-%u", first, first + count - 1));
    if (node)
        g_ptr_array_add(words, g_strconcat("--nodelist=", node, NULL));
    g_ptr_array_add(words, g_build_filename(self->folder, SCRIPT_FILE, NULL));
    add_words(words, (const char *[]){executable, self->folder, NULL});
    g_ptr_array_add(words, NULL);
    return slurm_submit((const char *const *)words->pdata, error);
}

/* Some versions show the script alone; others go on to its last argument, which is its folder. */
char *order_name_in(const char *command)
{
    g_autofree char *folder = g_str_has_suffix(command, "/" SCRIPT_FILE)
                                  ? g_path_get_dirname(command)
                                  : g_strdup(command);
    return g_path_get_basename(folder);
}

char *order_results_folder(const order *self)
{
    return g_canonicalize_filename("../..", self->folder);
}

char *order_task_folder(const order *self, unsigned index)
{
    return g_strdup_printf("%s/%u", self->folder, index);
}

char *order_task_log(const order *self, unsigned index)
{
    return g_strdup_printf("%s/%u.log", self->folder, index);
}
