/* One self-contained HTML page, built from the top down. All text is escaped here. */
#ifndef HARNESS_REPORT_PAGE_PAGE_H
#define HARNESS_REPORT_PAGE_PAGE_H

#include "base/error.h"
#include "report/draw/chart.h"

/* Every page starts so, which tells it from a user's file of the same name. */
#define PAGE_START "<!DOCTYPE html>\n<!-- Written by heist, which replaces it. -->\n"

typedef struct page page;

typedef enum page_tone {
    TONE_PLAIN,
    TONE_NOTE,
    TONE_WARNING,
    TONE_CODE,
} page_tone;

page *page_new(const char *title);
void page_free(page *html);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(page, page_free)

/* Starts a section, to which the page's contents link. */
void page_section(page *html, const char *title);
void page_subheading(page *html, const char *title);

/* Where the links to the sections go. Without this call, there are none. */
void page_contents(page *html);

void page_paragraph(page *html, page_tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An item of a list. `subject`, which may be NULL, leads it in bold. */
void page_item(page *html, const char *subject, const char *text);

/* Does nothing for a chart that was not drawn. */
void page_chart(page *html, const chart *plot);

/* A sortable table is its columns, then page_row and a cell for each column, again and again. */
void page_column(page *html, const char *title, bool numeric);
void page_row(page *html);
void page_text_cell(page *html, const char *text);
void page_number_cell(page *html, double value, const char *text); /* empty unless finite */

/* Ends the page and stores it atomically. */
bool page_write(page *html, const char *path, GError **error);

#endif
