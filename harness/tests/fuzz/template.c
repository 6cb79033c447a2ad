#include "sweep/plan/template.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* All that a shell or a second round of filling in would act on. */
#define AWKWARD "\1 '\"\\ $(x); {threads} {{n}}\n#"

static GStrv fill(const command_template *command, const char *n)
{
    g_autoptr(pairs) values = pairs_parse("threads=2 size=10");
    pairs_set(values, "n", n);
    g_autoptr(GError) error = NULL;
    GStrv words = template_fill(command, values, &error);
    if (accepted(words != NULL, &error, "{"))
        require(g_strv_length(words) == g_strv_length(command->words));
    return words;
}

static void a_value_arrives_whole_in_its_word(const command_template *command)
{
    g_auto(GStrv) marked = fill(command, "\1");
    g_auto(GStrv) filled = fill(command, AWKWARD);
    require(!marked == !filled);
    bool used = false;
    for (size_t i = 0; marked && marked[i]; i++) {
        g_auto(GStrv) parts = g_strsplit(marked[i], "\1", -1);
        g_autofree char *wanted = g_strjoinv(AWKWARD, parts);
        require(g_str_equal(filled[i], wanted));
        require(strchr(command->words[i], '{') || g_str_equal(filled[i], command->words[i]));
        used |= strchr(marked[i], '\1') != NULL;
    }
    require(!marked || used == template_uses(command, "n"));
}

static void quoted_again_it_has_the_same_words(const command_template *command)
{
    g_autoptr(GString) text = g_string_new("name:");
    for (char **word = command->words; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(text, " %s", quoted);
    }
    g_autoptr(command_template) again = template_parse(text->str, NULL);
    require(again && again->is_named && g_str_equal(again->name, "name"));
    require(g_strv_equal((const char *const *)again->words, (const char *const *)command->words));
}

void fuzz_one(const char *text, size_t size G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(command_template) command = template_parse(text, &error);
    if (!accepted(command != NULL, &error, ""))
        return;
    require(command->name[0] && template_program(command)[0]);
    quoted_again_it_has_the_same_words(command);
    if (!strchr(text, '\1'))
        a_value_arrives_whole_in_its_word(command);
}
