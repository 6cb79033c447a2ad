#include "report/page/page.h"

#include "base/file.h"
#include "base/number.h"
#include "report/assets.h"
#include "report/draw/gnuplot.h"
#include "report/text.h"

#include <math.h>
#include <string.h>

enum {
    TEXT_LIMIT = 4000,
    CELL_LIMIT = 300
};

/* The element that is open, and that neighbours of one kind share. */
typedef enum block {
    BLOCK_NONE,
    BLOCK_LIST,
    BLOCK_CHARTS,
    BLOCK_COLUMNS,
    BLOCK_ROWS,
} block;

static const struct {
    const char *start, *end;
} tags[] = {
    [BLOCK_NONE] = {"", ""},
    [BLOCK_LIST] = {"<ul>\n", "</ul>\n"},
    [BLOCK_CHARTS] = {"<div class=\"charts\">\n", "</div>\n"},
    [BLOCK_COLUMNS] = {"<div class=\"scroll\"><table>\n<thead><tr>", "</thead></table></div>\n"},
    [BLOCK_ROWS] = {"", "</tr>\n</tbody></table></div>\n"},
};

struct page {
    GString *text;
    GString *links;
    size_t contents_offset; /* 0 for none */
    unsigned sections;
    block open;
};

static void enter(page *html, block next)
{
    if (html->open == next)
        return;
    g_string_append(html->text, tags[html->open].end);
    g_string_append(html->text, tags[next].start);
    html->open = next;
}

static void put(GString *out, const char *before, const char *text, long limit, const char *after)
{
    g_autofree char *shown = text_displayable(text, limit);
    g_autofree char *escaped = g_markup_escape_text(shown, -1);
    g_string_append(g_string_append(g_string_append(out, before), escaped), after);
}

page *page_new(const char *title)
{
    page *html = g_new0(page, 1);
    html->links = g_string_new("<nav>");
    html->text = g_string_new(
        PAGE_START "<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<link rel=\"icon\" href=\"data:,\">\n");
    put(html->text, "<title>", title, CELL_LIMIT, "</title>\n");
    g_string_append_printf(html->text, "<style>\n%s</style>\n</head>\n<body>\n", asset_page_css);
    put(html->text, "<h1>", title, CELL_LIMIT, "</h1>\n");
    return html;
}

void page_free(page *html)
{
    g_string_free(html->text, TRUE);
    g_string_free(html->links, TRUE);
    g_free(html);
}

void page_section(page *html, const char *title)
{
    enter(html, BLOCK_NONE);
    html->sections++;
    g_string_append_printf(html->text, "<h2 id=\"section-%u\"", html->sections);
    put(html->text, ">", title, CELL_LIMIT, "</h2>\n");
    g_string_append_printf(html->links, "<a href=\"#section-%u\"", html->sections);
    put(html->links, ">", title, CELL_LIMIT, "</a>\n");
}

void page_subheading(page *html, const char *title)
{
    enter(html, BLOCK_NONE);
    put(html->text, "<h3>", title, CELL_LIMIT, "</h3>\n");
}

void page_contents(page *html)
{
    enter(html, BLOCK_NONE);
    html->contents_offset = html->text->len;
}

void page_paragraph(page *html, page_tone tone, const char *format, ...)
{
    static const char *const starts[] = {
        [TONE_PLAIN] = "<p>",
        [TONE_NOTE] = "<p class=\"note\">",
        [TONE_WARNING] = "<p class=\"warning\">",
    };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    enter(html, BLOCK_NONE);
    if (tone == TONE_CODE) /* a command that was cut would not run */
        put(html->text, "<pre>", text, G_MAXLONG, "</pre>\n");
    else
        put(html->text, starts[tone], text, TEXT_LIMIT, "</p>\n");
}

void page_item(page *html, const char *subject, const char *text)
{
    enter(html, BLOCK_LIST);
    g_string_append(html->text, "<li>");
    if (subject)
        put(html->text, "<b>", subject, CELL_LIMIT, ":</b> ");
    put(html->text, "", text, TEXT_LIMIT, "</li>\n");
}

/* As an image, an SVG runs no script, and its ids do not clash with the next one's. */
void page_chart(page *html, const chart *plot)
{
    if (!plot->svg)
        return;
    g_autofree char *encoded = g_base64_encode((const guchar *)plot->svg, strlen(plot->svg));
    enter(html, BLOCK_CHARTS);
    put(html->text, "<figure><div class=\"scroll\"><img alt=\"", plot->heading, TEXT_LIMIT, "\"");
    g_string_append_printf(html->text,
                           " src=\"data:image/svg+xml;base64,%s\"></div>\n"
                           "<figcaption>" CHARTS_FOLDER
                           "/%s.svg, .png, .pdf</figcaption></figure>\n",
                           encoded, plot->name);
}

void page_column(page *html, const char *title, bool numeric)
{
    enter(html, BLOCK_COLUMNS);
    put(html->text, numeric ? "<th class=\"number\"><button>" : "<th><button>", title, CELL_LIMIT,
        "</button></th>");
}

void page_row(page *html)
{
    g_string_append(html->text,
                    html->open == BLOCK_ROWS ? "</tr>\n<tr>" : "</tr></thead>\n<tbody>\n<tr>");
    html->open = BLOCK_ROWS;
}

void page_text_cell(page *html, const char *text)
{
    put(html->text, "<td>", text, CELL_LIMIT, "</td>");
}

void page_number_cell(page *html, double value, const char *text)
{
    if (!isfinite(value)) {
        page_text_cell(html, "");
        return;
    }
    g_string_append_printf(html->text, "<td data-value=\"%s\"", number_plain(value).text);
    put(html->text, ">", text, CELL_LIMIT, "</td>");
}

bool page_write(page *html, const char *path, GError **error)
{
    enter(html, BLOCK_NONE);
    g_string_append_printf(html->text, "<script>\n%s</script>\n</body>\n</html>\n", asset_page_js);
    if (html->contents_offset)
        g_string_insert(html->text, (gssize)html->contents_offset,
                        g_string_append(html->links, "</nav>\n")->str);
    return file_replace(path, html->text, error);
}
