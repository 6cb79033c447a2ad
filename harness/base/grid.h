/* Tables and lines of text for people, in which users' text cannot act as markup or as a
 * terminal's control sequence. */
#ifndef HARNESS_BASE_GRID_H
#define HARNESS_BASE_GRID_H

#include <glib.h>

typedef enum text_style {
    TEXT_TERMINAL,
    TEXT_MARKDOWN,
} text_style;

/* Appends formatted text with no line end; all of it is taken literally. */
void text_put(GString *out, text_style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

typedef struct grid grid;

/* `alignment` has an `l` or an `r` for each column, and must outlive the grid. Fields are added
 * row by row, and the first row is the header. */
grid *grid_new(text_style style, const char *alignment);
void grid_free(grid *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(grid, grid_free)

void grid_add(grid *table, const char *text);
void grid_addf(grid *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends the table, without the columns that are empty below their header. */
void grid_put(GString *out, const grid *table);

#endif
