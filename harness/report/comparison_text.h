/* A comparison as text. */
#ifndef HARNESS_REPORT_COMPARISON_TEXT_H
#define HARNESS_REPORT_COMPARISON_TEXT_H

#include "base/grid.h"
#include "stats/comparison.h"

/* Appends the cells, the geometric mean, the cells of one side, the doubts and the outcome. */
void comparison_put_text(GString *out, text_style style, const comparison *changes);

/* Appends a header, and a row for each cell of either side. */
void comparison_put_csv(GString *out, const comparison *changes);

#endif
