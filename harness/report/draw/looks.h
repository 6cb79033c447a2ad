/* Which of the colours and markers of plots/style.gp each series gets. */
#ifndef HARNESS_REPORT_DRAW_LOOKS_H
#define HARNESS_REPORT_DRAW_LOOKS_H

#include "report/draw/chart.h"

/* A table of looks for the schedulers of `charts`, which must outlive it. heist's own and the
 * peers have fixed looks. Another name gets the look of its hash, or the next one that is free. */
GHashTable *looks_assign(const GPtrArray *charts);

/* An index into the arrays of plots/style.gp. */
unsigned looks_index(GHashTable *looks, const chart_series *series);

#endif
