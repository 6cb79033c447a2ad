/* Old against new, cell by cell. It points into both sets, which must outlive it. */
#ifndef HARNESS_STATS_COMPARISON_H
#define HARNESS_STATS_COMPARISON_H

#include "stats/interval.h"

typedef enum verdict {
    VERDICT_TIE,        /* they cannot be told apart */
    VERDICT_UNDECIDED,  /* too few rounds */
    VERDICT_FASTER,     /* beyond doubt */
    VERDICT_SLOWER,     /* beyond doubt, but within the limit */
    VERDICT_REGRESSION, /* slower beyond doubt, and by more than the limit */
    VERDICT_BROKEN,     /* it ran, and no longer does */
    VERDICT_FIXED,      /* only the new one runs */
    VERDICT_NOT_RUN,    /* neither has a time */
    VERDICTS,
} verdict;

#define DEFAULT_FAIL_ABOVE 0.05

typedef struct cell_change {
    const result_cell *old, *new;
    interval old_seconds, new_seconds;
    interval ratio; /* new over old, corrected for the number of cells; NAN if one has no time */
    verdict verdict;
} cell_change;

typedef struct comparison {
    const result_set *old, *new;
    cell_change *changes; /* in the order of a summary */
    size_t count;
    GPtrArray *only_old, *only_new; /* const result_cell * */
    size_t verdicts[VERDICTS];      /* how many of each */
    double geometric_mean;          /* of the ratios; NAN if there is none */
    double fail_above;
    bool paired;
    bool several_machines; /* within one side; labels must then name the machine */
    GPtrArray *doubts;     /* char *: sentences, such as that the machines differ */
} comparison;

/* `fail_above` is a share: 0.05. `paired` says that the two sets' rounds were interleaved. */
comparison *compare_sets(const result_set *old, const result_set *new, double fail_above,
                         bool paired);
void comparison_free(comparison *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(comparison, comparison_free)

/* Whether a cell regressed or broke. */
bool comparison_fails(const comparison *changes);

const char *verdict_name(verdict outcome);

#endif
