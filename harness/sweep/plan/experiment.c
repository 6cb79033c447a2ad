#include "sweep/plan/experiment.h"

#include <string.h>

const option_info option_table[OPTION_COUNT] = {
    [OPTION_WORKLOAD] = {"workload", "LIST", "built-in names, source files or .so files", true},
    [OPTION_SCHEDULER] = {"scheduler", "LIST", "schedulers and peers; see 'heist list'", true},
    [OPTION_THREADS] = {"threads", "LIST", "worker counts", true},
    [OPTION_THRESHOLD] = {"threshold", "LIST", "a piece of at most this many items is not split",
                          true},
    [OPTION_SIZE] = {"size", "LIST", "input sizes", true},
    [OPTION_SET] = {"set", "NAME=LIST", "values of another parameter", true},
    [OPTION_COMMAND] = {"command", "'PROGRAM ...'",
                        "measure a program; {threads}, {threshold}, {size}, {scheduler} and "
                        "{NAME} are filled in. Several are compared; 'NAME: PROGRAM ...' names one",
                        true},
    [OPTION_NAME] = {"name", "NAME", "the workload's name in the results", false},
    [OPTION_REPEAT] = {"repeat", "N", "rounds (default 10)", false},
    [OPTION_WARMUP] = {"warmup", "N", "untimed repetitions before each run (default: as needed)",
                       false},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", "limit for each run (default 300)", false},
    [OPTION_PIN] = {"pin", NULL, "bind each worker to a processor", false},
    [OPTION_PRECISION] = {"precision", "PERCENT",
                          "add rounds until each interval is this close to its median", false},
    [OPTION_BUDGET] = {"budget", "SECONDS", "time for the added rounds (default 60)", false},
    [OPTION_FORMAT] = {"format", "table|csv", "what to print (default table)", false},
    [OPTION_OUT] = {"out", "DIR", "the folder for the results", false},
};

static void setting_free(gpointer data)
{
    setting *given = data;
    g_free(given->value);
    g_free(given->origin);
    g_free(given);
}

experiment *experiment_new(void)
{
    experiment *self = g_new0(experiment, 1);
    self->settings = g_ptr_array_new_with_free_func(setting_free);
    return self;
}

void experiment_free(experiment *self)
{
    g_ptr_array_unref(self->settings);
    g_free(self->section);
    g_free(self->origin);
    g_free(self->folder);
    g_free(self);
}

GPtrArray *experiment_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
}

void experiment_add(experiment *self, option_id option, const char *value, const char *origin)
{
    setting *given = g_new(setting, 1);
    *given = (setting){option, g_strdup(value), g_strdup(origin)};
    g_ptr_array_add(self->settings, given);
}

const setting *experiment_get(const experiment *self, option_id option)
{
    g_autoptr(GPtrArray) all = experiment_get_all(self, option);
    return all->len ? all->pdata[all->len - 1] : NULL;
}

GPtrArray *experiment_get_all(const experiment *self, option_id option)
{
    GPtrArray *all = g_ptr_array_new();
    for (unsigned i = 0; i < self->settings->len; i++) {
        setting *given = self->settings->pdata[i];
        if (given->option == option)
            g_ptr_array_add(all, given);
    }
    return all;
}

size_t experiment_bytes(const experiment *self)
{
    size_t bytes = 0;
    for (unsigned i = 0; i < self->settings->len; i++)
        bytes += strlen(((const setting *)self->settings->pdata[i])->value);
    return bytes;
}

char *setting_param_name(const setting *given)
{
    return g_strstrip(g_strndup(given->value, strcspn(given->value, "=")));
}

/* Settings with equal topics replace each other. */
static char *topic_of(const setting *given)
{
    g_autofree char *param = given->option == OPTION_SET ? setting_param_name(given) : g_strdup("");
    return g_strconcat(option_table[given->option].name, " ", param, NULL);
}

static GHashTable *topics_of(const experiment *self)
{
    GHashTable *topics = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < self->settings->len; i++)
        g_hash_table_add(topics, topic_of(self->settings->pdata[i]));
    return topics;
}

static bool is_among(const setting *given, GHashTable *topics)
{
    g_autofree char *topic = topic_of(given);
    return g_hash_table_contains(topics, topic);
}

void experiment_inherit(experiment *self, const experiment *weaker)
{
    g_autoptr(GHashTable) own = topics_of(self);
    for (unsigned i = 0; i < weaker->settings->len; i++) {
        const setting *given = weaker->settings->pdata[i];
        if (!is_among(given, own))
            experiment_add(self, given->option, given->value, given->origin);
    }
}

void experiment_override(experiment *self, const experiment *stronger)
{
    g_autoptr(GHashTable) replaced = topics_of(stronger);
    for (unsigned i = self->settings->len; i-- > 0;)
        if (is_among(self->settings->pdata[i], replaced))
            g_ptr_array_remove_index(self->settings, i);
    experiment_inherit(self, stronger);
}

bool setting_blame(const setting *given, GError **error)
{
    if (given->origin[0])
        g_prefix_error(error, "%s: ", given->origin);
    return false;
}

bool setting_fail(const setting *given, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail_input(error, "%s", message);
    return setting_blame(given, error);
}
