#include "results/pairs.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

typedef struct pair {
    char *name, *value;
} pair;

struct pairs {
    GArray *sorted; /* pair */
};

static void clear_pair(gpointer entry)
{
    pair *both = entry;
    g_free(both->name);
    g_free(both->value);
}

pairs *pairs_new(void)
{
    pairs *list = g_new(pairs, 1);
    list->sorted = g_array_new(FALSE, FALSE, sizeof(pair));
    g_array_set_clear_func(list->sorted, clear_pair);
    return list;
}

void pairs_free(pairs *list)
{
    if (list)
        g_array_unref(list->sorted);
    g_free(list);
}

unsigned pairs_count(const pairs *list)
{
    return list->sorted->len;
}

const char *pairs_name(const pairs *list, unsigned index)
{
    return g_array_index(list->sorted, pair, index).name;
}

const char *pairs_value(const pairs *list, unsigned index)
{
    return g_array_index(list->sorted, pair, index).value;
}

/* Sets `*index` to where `name` is, or belongs. */
static bool locate(const pairs *list, const char *name, unsigned *index)
{
    unsigned low = 0;
    for (unsigned high = pairs_count(list); low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (strcmp(pairs_name(list, middle), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < pairs_count(list) && strcmp(pairs_name(list, low), name) == 0;
}

void pairs_set(pairs *list, const char *name, const char *value)
{
    pair copy = {g_strdup(name), g_strdup(value ? value : "")};
    unsigned index = 0;
    if (locate(list, name, &index))
        g_array_remove_index(list->sorted, index);
    g_array_insert_val(list->sorted, index, copy);
}

void pairs_set_number(pairs *list, const char *name, double value)
{
    if (isfinite(value))
        pairs_set(list, name, number_plain(value).text);
}

const char *pairs_get(const pairs *list, const char *name)
{
    unsigned index = 0;
    return locate(list, name, &index) ? pairs_value(list, index) : NULL;
}

/* The byte that an escape at `text` stands for, or 0 if there is none. */
static char escaped_byte(const char *text)
{
    if (text[0] != '%' || !g_ascii_isxdigit(text[1]) || !g_ascii_isxdigit(text[2]))
        return 0;
    char byte = (char)(g_ascii_xdigit_value(text[1]) * 16 + g_ascii_xdigit_value(text[2]));
    if (byte == '%' || g_ascii_isspace(byte))
        return byte;
    return 0;
}

static void put_escaped(GString *out, const char *text)
{
    for (; *text; text++)
        if (g_ascii_isspace(*text) || escaped_byte(text))
            g_string_append_printf(out, "%%%02X", (unsigned)*text);
        else
            g_string_append_c(out, *text);
}

char *pairs_format(const pairs *list)
{
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < pairs_count(list); i++) {
        if (i)
            g_string_append_c(out, ' ');
        put_escaped(out, pairs_name(list, i));
        g_string_append_c(out, '=');
        put_escaped(out, pairs_value(list, i));
    }
    return g_string_free(out, FALSE);
}

bool pairs_next(char **cursor, char **name, char **value)
{
    char *from = *cursor;
    while (g_ascii_isspace(*from))
        from++;
    if (!*from)
        return false;
    char *to = *name = from;
    *value = NULL;
    for (; *from && !g_ascii_isspace(*from); from++, to++) {
        *to = *from;
        if (*from == '=' && !*value) {
            *to = '\0';
            *value = to + 1;
        } else if (escaped_byte(from)) {
            *to = escaped_byte(from);
            from += 2;
        }
    }
    *cursor = *from ? from + 1 : from;
    *to = '\0';
    if (!*value)
        *value = to;
    return true;
}

pairs *pairs_parse(const char *text)
{
    pairs *list = pairs_new();
    g_autofree char *copy = g_strdup(text ? text : "");
    for (char *cursor = copy, *name, *value; pairs_next(&cursor, &name, &value);)
        pairs_set(list, name, value);
    return list;
}

char *pairs_normalise(const char *text)
{
    g_autoptr(pairs) list = pairs_new();
    g_autofree char *copy = g_strdup(text);
    for (char *cursor = copy, *name, *value; pairs_next(&cursor, &name, &value);) {
        bool bare_word = value == name + strlen(name);
        if (bare_word || pairs_get(list, name))
            return g_strdup(text);
        pairs_set(list, name, value);
    }
    return pairs_format(list);
}

void pairs_shorten(char *text, size_t length)
{
    if (strlen(text) <= length)
        return;
    char *cut = memrchr(text, ' ', length + 1);
    *(cut ? cut : text) = '\0';
}
