#include "report/text.h"

static gunichar displayable(gunichar letter)
{
    if (letter == '\n' || letter == '\r' || letter == '\t')
        return ' ';
    return g_unichar_iscntrl(letter) || letter == 0xFFFE || letter == 0xFFFF ? 0xFFFD : letter;
}

char *text_displayable(const char *text, long limit)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    long length = g_utf8_strlen(valid, -1);
    GString *shown = g_string_new(NULL);
    const char *next = valid;
    for (long i = 0; i < length; i++, next = g_utf8_next_char(next)) {
        if (length <= limit || i < limit / 2 || i > length - limit / 2)
            g_string_append_unichar(shown, displayable(g_utf8_get_char(next)));
        else if (i == limit / 2)
            g_string_append(shown, "…");
    }
    return g_string_free(shown, FALSE);
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
