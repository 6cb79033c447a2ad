#include "slurm/options.h"

#include <string.h>

typedef struct sbatch_option {
    const char *name;
    char letter; /* or 0 */
    const char *why_not;
} sbatch_option;

static const sbatch_option reserved[] = {
    {"array", 'a', "heist makes the array"},
    {"wrap", 0, "heist makes the script"},
    {"chdir", 'D', "jobs run in the current folder"},
    {"nodes", 'N', "each job has one node"},
    {"oversubscribe", 's', "each job has its node to itself"},
    {"wait", 'W', "heist waits by itself, unless it is given --detach"},
    {"test-only", 0, "use --dry-run"},
    {"quiet", 'Q', "heist needs the job's number"},
    {"clusters", 'M', "run heist on that cluster"},
};

/* sbatch takes the start of a long option for the whole. */
static bool is_option(const char *word, const sbatch_option *option)
{
    if (!g_str_has_prefix(word, "--"))
        return word[0] == '-' && option->letter && word[1] == option->letter;
    size_t length = strcspn(word + 2, "=");
    return length > 0 && strncmp(word + 2, option->name, length) == 0;
}

static bool check_word(const char *word, const char *previous, GError **error)
{
    for (const sbatch_option *option = reserved; option < reserved + G_N_ELEMENTS(reserved);
         option++)
        if (is_option(word, option))
            return fail_input(error, "--sbatch: %.80s cannot be passed on: %s", word,
                              option->why_not);
    if (is_option(word, &(sbatch_option){.name = "exclusive"}) && strchr(word, '='))
        return fail_input(error, "--sbatch: %.80s would share the node with other jobs", word);
    /* sbatch would take any other word for the script to run. */
    bool is_value = previous && previous[0] == '-' && !strchr(previous, '=');
    bool is_dashed = word[0] == '-' && word[strspn(word, "-")];
    return is_value || is_dashed ||
           fail_input(error, "--sbatch: '%.80s' is no option, such as --partition=NAME", word);
}

GStrv sbatch_options_read(const char *const *given, GError **error)
{
    if (g_getenv("SBATCH_CLUSTERS")) {
        fail_input(error, "SBATCH_CLUSTERS is set; unset it, and run heist on that cluster");
        return NULL;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *text = given; text && *text; text++) {
        g_auto(GStrv) words = NULL;
        g_autoptr(GError) fault = NULL;
        if (!g_shell_parse_argv(*text, NULL, &words, &fault) &&
            fault->code != G_SHELL_ERROR_EMPTY_STRING) {
            fail_input(error, "--sbatch: %s", fault->message);
            return NULL;
        }
        for (char **word = words; word && *word; word++) {
            if (!check_word(*word, all->len ? all->pdata[all->len - 1] : NULL, error))
                return NULL;
            g_ptr_array_add(all, g_strdup(*word));
        }
    }
    g_ptr_array_add(all, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&all), FALSE);
}

bool sbatch_options_name_nodes(const char *const *options)
{
    for (const char *const *word = options; *word; word++)
        if (is_option(*word, &(sbatch_option){.name = "nodelist", .letter = 'w'}) ||
            is_option(*word, &(sbatch_option){.name = "nodefile", .letter = 'F'}))
            return true;
    return false;
}
