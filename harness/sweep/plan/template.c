#include "sweep/plan/template.h"

#include "sweep/plan/bounds.h"
#include "sweep/plan/identity.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

static size_t name_length(const char *text)
{
    return g_ascii_isalpha(*text) || *text == '_' ? strspn(text, NAME_CHARACTERS) : 0;
}

bool template_name_is_valid(const char *name)
{
    return name[0] && name[name_length(name)] == '\0';
}

/* The length of the `{name}` at `text`, or 0. */
static size_t placeholder_length(const char *text)
{
    size_t length = text[0] == '{' ? name_length(text + 1) : 0;
    return length && text[length + 1] == '}' ? length + 2 : 0;
}

/* The length of the `{{name}}` at `text`, or 0. */
static size_t escape_length(const char *text)
{
    size_t inner = text[0] == '{' ? placeholder_length(text + 1) : 0;
    return inner && text[inner + 1] == '}' ? inner + 2 : 0;
}

const char *template_program(const command_template *self)
{
    char **word = self->words;
    if (g_str_equal(*word, "env") || g_str_has_suffix(*word, "/env"))
        for (word++; *word && strchr(*word, '=');)
            word++;
    return *word && **word != '-' ? *word : self->words[0];
}

static void take_name(command_template *self)
{
    char *first = self->words[0];
    self->is_named = self->words[1] && strlen(first) > 1 && g_str_has_suffix(first, ":");
    if (!self->is_named) {
        self->name = g_path_get_basename(template_program(self));
        return;
    }
    first[strlen(first) - 1] = '\0';
    self->name = first;
    memmove(self->words, self->words + 1, g_strv_length(self->words) * sizeof *self->words);
}

command_template *template_parse(const char *text, GError **error)
{
    if (strlen(text) > COMMAND_MAX_BYTES) {
        fail_input(error, "the command is too long: the limit is %d bytes", COMMAND_MAX_BYTES);
        return NULL;
    }
    g_autoptr(command_template) self = g_new0(command_template, 1);
    g_autoptr(GError) fault = NULL;
    if (!g_shell_parse_argv(text, NULL, &self->words, &fault)) {
        fail_input(error, "'%.80s' %s", text,
                   fault->code == G_SHELL_ERROR_EMPTY_STRING
                       ? "names no program"
                       : "ends inside quotes or after a backslash");
        return NULL;
    }
    take_name(self);
    if (!template_program(self)[0]) {
        fail_input(error, "'%.80s' names no program", text);
        return NULL;
    }
    return g_steal_pointer(&self);
}

void template_free(command_template *self)
{
    g_free(self->name);
    g_strfreev(self->words);
    g_free(self);
}

bool template_uses(const command_template *self, const char *name)
{
    size_t length = strlen(name);
    for (char **word = self->words; *word; word++)
        for (const char *at = *word; *at; at += MAX(escape_length(at), 1))
            if (placeholder_length(at) == length + 2 && strncmp(at + 1, name, length) == 0)
                return true;
    return false;
}

const char *template_shell_operator(const command_template *self)
{
    static const char *const operators[] = {"|",  "||", "&",    "&&",         "<",           ">",
                                            ">>", "2>", "2>&1", ">/dev/null", "2>/dev/null", NULL};
    for (char **word = self->words; *word; word++)
        if (g_strv_contains(operators, *word))
            return *word;
    return NULL;
}

static bool refuse_placeholder(const char *name, GError **error)
{
    if (g_strv_contains((const char *const[]){"threshold", "size", "scheduler", NULL}, name))
        return fail_input(error, "{%s} has no value: give --%s LIST", name, name);
    return fail_input(error,
                      "{%s} has no value: give --set %s=LIST, or write {{%s}} for the text itself. "
                      "The others are {threads}, {threshold}, {size} and {scheduler}",
                      name, name, name);
}

static bool fill_word(const char *word, const pairs *values, GString *out, GError **error)
{
    for (const char *at = word; *at;) {
        size_t escape = escape_length(at), length = placeholder_length(at);
        g_autofree char *name = length ? g_strndup(at + 1, length - 2) : NULL;
        const char *value = name ? pairs_get(values, name) : NULL;
        if (escape)
            g_string_append_len(out, at + 1, (gssize)escape - 2);
        else if (value)
            g_string_append(out, value);
        else if (name && (at == word || at[-1] != '$'))
            return refuse_placeholder(name, error);
        else
            g_string_append_c(out, *at);
        at += escape ? escape : value ? length : 1;
    }
    return true;
}

GStrv template_fill(const command_template *self, const pairs *values, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) filled = g_string_new(NULL);
    for (char **word = self->words; *word; word++) {
        if (!fill_word(*word, values, g_string_truncate(filled, 0), error))
            return NULL;
        g_ptr_array_add(argv, g_strdup(filled->str));
    }
    g_ptr_array_add(argv, NULL);
    return (GStrv)g_ptr_array_steal(argv, NULL);
}

char *template_identity(const command_template *self)
{
    g_autoptr(GChecksum) sum = identity_new();
    for (char **word = self->words; *word; word++)
        g_checksum_update(sum, (const guchar *)*word, (gssize)strlen(*word) + 1);
    return g_strdup(g_checksum_get_string(sum));
}
