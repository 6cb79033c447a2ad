#include "base/grid.h"

#include <stdbool.h>
#include <string.h>

/* A longer field sticks out, and does not widen every row. */
#define WIDTH_MAX 60

struct grid {
    text_style style;
    const char *alignment;
    size_t columns, fields;
    GString *texts; /* the fields, each with its NUL */
    size_t *widths;
    bool *used;
};

static void put_literally(GString *out, text_style style, const char *text)
{
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    for (const char *at = mended ? mended : text; *at; at = g_utf8_next_char(at)) {
        if (style == TEXT_MARKDOWN && strchr("\\`*_[]<>|~&$@#", *at))
            g_string_append_c(out, '\\');
        if (g_ascii_isprint(*at))
            g_string_append_c(out, *at);
        else if (g_unichar_iscntrl(g_utf8_get_char(at)))
            g_string_append_c(out, ' ');
        else
            g_string_append_unichar(out, g_utf8_get_char(at));
    }
}

void text_put(GString *out, text_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    put_literally(out, style, text);
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        if (g_ascii_isprint(*text))
            width++;
        else if (!g_unichar_iszerowidth(g_utf8_get_char(text)))
            width += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    return width;
}

grid *grid_new(text_style style, const char *alignment)
{
    size_t columns = strlen(alignment);
    grid *table = g_new(grid, 1);
    *table = (grid){
        .style = style,
        .alignment = alignment,
        .columns = columns,
        .texts = g_string_new(NULL),
        .widths = g_new0(size_t, columns),
        .used = g_new0(bool, columns),
    };
    return table;
}

void grid_free(grid *table)
{
    if (!table)
        return;
    g_string_free(table->texts, TRUE);
    g_free(table->widths);
    g_free(table->used);
    g_free(table);
}

void grid_add(grid *table, const char *text)
{
    size_t column = table->fields % table->columns;
    size_t start = table->texts->len;
    put_literally(table->texts, table->style, text);
    size_t width = width_of(table->texts->str + start);
    g_string_append_c(table->texts, '\0');
    if (width <= WIDTH_MAX)
        table->widths[column] = MAX(table->widths[column], width);
    table->used[column] |= *text && table->fields >= table->columns;
    table->fields++;
}

void grid_addf(grid *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    grid_add(table, text);
}

static void repeat(GString *out, char filler, size_t count)
{
    while (count--)
        g_string_append_c(out, filler);
}

static void put_field(GString *out, const grid *table, size_t column, const char *text)
{
    size_t width = width_of(text);
    size_t padding = table->widths[column] - MIN(width, table->widths[column]);
    bool right = table->alignment[column] == 'r';
    g_string_append(out, table->style == TEXT_MARKDOWN ? "| " : " ");
    repeat(out, ' ', right ? padding : 0);
    g_string_append(out, text);
    repeat(out, ' ', right ? 1 : padding + 1);
}

static void end_row(GString *out, const grid *table)
{
    if (table->style == TEXT_MARKDOWN)
        g_string_append_c(out, '|');
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void put_markdown_rule(GString *out, const grid *table)
{
    for (size_t column = 0; column < table->columns; column++)
        if (table->used[column]) {
            g_string_append_c(out, '|');
            repeat(out, '-', table->widths[column] + 1);
            g_string_append_c(out, table->alignment[column] == 'r' ? ':' : '-');
        }
    end_row(out, table);
}

void grid_put(GString *out, const grid *table)
{
    const char *text = table->texts->str;
    for (size_t field = 0; field < table->fields; field++, text += strlen(text) + 1) {
        size_t column = field % table->columns;
        if (table->used[column])
            put_field(out, table, column, text);
        if (column + 1 == table->columns)
            end_row(out, table);
        if (field + 1 == table->columns && table->style == TEXT_MARKDOWN)
            put_markdown_rule(out, table);
    }
}
