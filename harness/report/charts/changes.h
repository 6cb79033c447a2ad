/* Old against new. */
#ifndef HARNESS_REPORT_CHARTS_CHANGES_H
#define HARNESS_REPORT_CHARTS_CHANGES_H

#include "report/draw/chart.h"
#include "stats/comparison.h"

/* At most `limit` changes, as `const cell_change *` in their order: failures are kept first, then
 * other verdicts, then the largest ratios. */
GPtrArray *notable_changes(const comparison *changes, size_t limit);

/* NULL if no cell has a time on both sides. */
chart *changes_chart(const comparison *changes);

#endif
