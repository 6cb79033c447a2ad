/* Which of some cells is fastest, and which cannot be told from it. */
#ifndef HARNESS_STATS_RANK_H
#define HARNESS_STATS_RANK_H

#include "stats/interval.h"

typedef enum standing {
    STANDING_NONE,      /* it has no time, or no rival */
    STANDING_BEST,      /* faster than each of the others, beyond doubt */
    STANDING_TIE,       /* the lowest median, and those that cannot be told from it */
    STANDING_SLOWER,    /* than the lowest median, beyond doubt */
    STANDING_UNDECIDED, /* too few rounds to say */
} standing;

typedef struct rank {
    standing standing;
    interval behind; /* its time over the leader's, corrected for the number of cells */
} rank;

/* Fills in `ranks[count]` for any cells of one set. Returns the index of the leader, which has
 * the lowest median, or `count` if none has a time. */
size_t rank_cells(const result_cell *const *cells, size_t count, rank *ranks);

/* The fewest rounds with which none of so many timed cells is undecided. */
unsigned rank_rounds_needed(size_t timed);

/* "", "best", "tie", "slower", "undecided". */
const char *standing_name(standing place);

#endif
