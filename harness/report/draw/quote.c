#include "report/draw/quote.h"

#include <stdbool.h>
#include <string.h>

#define WORD_JOINER "\xE2\x81\xA0"

/* gnuplot's SVG terminal passes "&#x" on as a character reference, and "]]>", which XML forbids.
 * An invisible character breaks them up. */
static bool needs_joiner(const char *text, const char *next)
{
    return (next > text && next[-1] == '&' && *next == '#') ||
           (next > text && next[-1] == ']' && *next == '>');
}

/* Backticks run a shell even within double quotes, and single quotes cannot hold all text; octal
 * escapes can. An escape that starts with 0 takes up to four digits, so a digit that follows one
 * is escaped too. Bytes past ASCII are left readable. */
static void quote(GString *script, const char *text, bool is_format)
{
    bool after_escape = false;
    g_string_append_c(script, '"');
    for (const char *next = text; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        if (needs_joiner(text, next))
            g_string_append(script, WORD_JOINER);
        bool harmless = byte >= 128 || g_ascii_isalnum(byte) || strchr(" ()+,-./:;=_", byte);
        after_escape = !harmless || (after_escape && g_ascii_isdigit(byte));
        if (byte == '%' && is_format)
            g_string_append(script, "\\045");
        if (after_escape)
            g_string_append_printf(script, "\\%03o", byte);
        else
            g_string_append_c(script, *next);
    }
    g_string_append_c(script, '"');
}

void quote_text(GString *script, const char *text)
{
    quote(script, text, false);
}

void quote_tic(GString *script, const char *text)
{
    quote(script, text, true);
}
