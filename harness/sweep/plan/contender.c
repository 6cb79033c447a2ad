#include "sweep/plan/contender.h"

#include "sweep/plan/bounds.h"
#include "sweep/plan/list.h"

#include <string.h>

void contender_free(contender *self)
{
    g_clear_pointer(&self->command, template_free);
    g_free(self->scheduler_word);
    g_free(self->name);
    g_free(self);
}

bool name_check(const char *origin, const char *name, GError **error)
{
    return (name[0] && strlen(name) <= NAME_MAX_BYTES && !strpbrk(name, "\r\n") &&
            g_utf8_validate(name, -1, NULL)) ||
           fail_input(error, "%sthe name '%.80s' must be one line of UTF-8, of 1 to %d bytes",
                      origin, name, NAME_MAX_BYTES);
}

static bool has_name(const GPtrArray *chosen, const char *name)
{
    for (unsigned i = 0; i < chosen->len; i++)
        if (g_str_equal(((const contender *)chosen->pdata[i])->name, name))
            return true;
    return false;
}

static void add(GPtrArray *chosen, const char *name, contender kind)
{
    contender *added = g_new(contender, 1);
    *added = kind;
    added->name = g_strdup(name);
    g_ptr_array_add(chosen, added);
}

static bool add_by_name(GPtrArray *chosen, const char *word, GError **error)
{
    g_autofree char *name = g_ascii_strdown(word, -1);
    g_autoptr(GString) known = g_string_new(PLAIN_NAME);
    contender found = {.kind = CONTENDER_PLAIN, .peer = peer_find(name)};
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        if (g_str_equal(name, heist_scheduler_name(scheduler)))
            found = (contender){.kind = CONTENDER_POOL, .scheduler = scheduler};
        g_string_append_printf(known, ", %s", heist_scheduler_name(scheduler));
    }
    for (const peer *other = peers; other->name; other++)
        g_string_append_printf(known, ", %s", other->name);
    if (found.peer)
        found.kind = CONTENDER_PEER;
    if (found.kind == CONTENDER_PLAIN && !g_str_equal(name, PLAIN_NAME))
        return fail_input(error, "unknown scheduler '%.80s'; the schedulers are %s", word,
                          known->str);
    if (!has_name(chosen, name))
        add(chosen, name, found);
    return true;
}

static void add_defaults(GPtrArray *chosen, const subject *work, bool wide)
{
    bool forks = !(work->declared.traits & HEIST_NEVER_FORKS);
    if (wide && work->has_plain)
        add(chosen, PLAIN_NAME, (contender){.kind = CONTENDER_PLAIN});
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        bool suits = forks || (scheduler != HEIST_SERIAL && scheduler != HEIST_STEALING_EAGER);
        if (wide ? suits : scheduler == HEIST_STEALING)
            add(chosen, heist_scheduler_name(scheduler),
                (contender){.kind = CONTENDER_POOL, .scheduler = scheduler});
    }
}

/* Collects the words of --scheduler and, for a real workload, those whom they name. */
static bool read_schedulers(const experiment *asked, const subject *work, GPtrArray *words,
                            GPtrArray *chosen, GError **error)
{
    g_autoptr(GPtrArray) lists = experiment_get_all(asked, OPTION_SCHEDULER);
    for (unsigned i = 0; i < lists->len; i++) {
        const setting *given = lists->pdata[i];
        unsigned next = words->len;
        if (!list_expand(given->value, LIST_WORDS, 0, words, error))
            return setting_blame(given, error);
        for (; work->kind != SUBJECT_COMMANDS && next < words->len; next++)
            if (!add_by_name(chosen, words->pdata[next], error))
                return setting_blame(given, error);
    }
    return true;
}

/* `word` is for {scheduler}, or NULL. */
static bool add_command(GPtrArray *chosen, const setting *given, const char *word, bool alone,
                        GError **error)
{
    g_autoptr(command_template) command = template_parse(given->value, error);
    if (!command)
        return false;
    g_autofree char *stem = !word ? g_strdup(command->name)
                            : alone && !command->is_named
                                ? g_strdup(word)
                                : g_strjoin("-", command->name, word, NULL);
    if (!name_check("", stem, error))
        return false;
    if (command->is_named && has_name(chosen, stem))
        return fail_input(error, "the name '%s' is taken", stem);
    if (chosen->len == CONTENDERS_MAX)
        return fail_input(error, "too many commands and schedulers: the limit is %d",
                          CONTENDERS_MAX);
    g_autoptr(GString) name = g_string_new(stem);
    for (unsigned number = 2; has_name(chosen, name->str); number++)
        g_string_printf(name, "%s-%u", stem, number);
    add(chosen, name->str,
        (contender){.kind = CONTENDER_COMMAND,
                    .command = g_steal_pointer(&command),
                    .scheduler_word = g_strdup(word),
                    .given = given});
    return true;
}

static bool add_commands(GPtrArray *chosen, const setting *given, const GPtrArray *words,
                         bool alone, GError **error)
{
    g_autoptr(command_template) command = template_parse(given->value, error);
    if (!command)
        return false;
    if (words->len == 0 || !template_uses(command, "scheduler"))
        return add_command(chosen, given, NULL, alone, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < words->len; i++)
        if (g_hash_table_add(seen, words->pdata[i]) &&
            !add_command(chosen, given, words->pdata[i], alone, error))
            return false;
    return true;
}

GPtrArray *contenders_choose(const experiment *asked, const subject *work, bool wide,
                             GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new_with_free_func((GDestroyNotify)contender_free);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!read_schedulers(asked, work, words, chosen, error))
        return NULL;
    if (words->len == 0 && work->kind != SUBJECT_COMMANDS)
        add_defaults(chosen, work, wide);

    g_autoptr(GPtrArray) commands = experiment_get_all(asked, OPTION_COMMAND);
    bool alone = commands->len == 1 && chosen->len == 0;
    for (unsigned i = 0; i < commands->len; i++) {
        if (!add_commands(chosen, commands->pdata[i], words, alone, error)) {
            setting_blame(commands->pdata[i], error);
            return NULL;
        }
    }
    return g_steal_pointer(&chosen);
}

bool contender_takes_threads(const contender *self)
{
    if (self->command)
        return template_uses(self->command, "threads");
    return self->peer || (self->kind == CONTENDER_POOL && self->scheduler != HEIST_SERIAL);
}

bool contender_takes_threshold(const contender *self)
{
    return !self->command || template_uses(self->command, "threshold");
}

bool contenders_use(const GPtrArray *contenders, const char *placeholder)
{
    for (unsigned i = 0; i < contenders->len; i++) {
        const contender *rival = contenders->pdata[i];
        if (rival->command && template_uses(rival->command, placeholder))
            return true;
    }
    return false;
}
