#include "stats/rank.h"

#include <math.h>

const char *standing_name(standing place)
{
    static const char *const names[] = {"", "best", "tie", "slower", "undecided"};
    return names[place];
}

static double loosest_error_rate(double timed)
{
    return ERROR_RATE / MAX((timed - 1) / 2, 1);
}

unsigned rank_rounds_needed(size_t timed)
{
    return rounds_needed(loosest_error_rate((double)timed));
}

/* The leader is chosen after the fact, so the correction is for every pair of cells. Where the
 * rounds cannot reach that, the interval is the widest that they give, and it still counts if it
 * keeps the truly fastest cell among the ties: that takes one side of `timed` - 1 comparisons. */
static rank rank_against(const result_cell *cell, const result_cell *leader, double timed)
{
    interval behind = ratio_interval(cell->samples, leader->samples, true,
                                     ERROR_RATE / (timed * (timed - 1) / 2));
    behind.enough |= 1 - behind.confidence <= loosest_error_rate(timed);
    if (!behind.enough)
        return (rank){STANDING_UNDECIDED, behind};
    return (rank){behind.low > 1 ? STANDING_SLOWER : STANDING_TIE, behind};
}

static standing leader_standing(const size_t *rivals)
{
    if (rivals[STANDING_TIE])
        return STANDING_TIE;
    if (rivals[STANDING_UNDECIDED])
        return STANDING_UNDECIDED;
    return rivals[STANDING_SLOWER] ? STANDING_BEST : STANDING_NONE;
}

size_t rank_cells(const result_cell *const *cells, size_t count, rank *ranks)
{
    size_t leader = count;
    size_t timed = 0;
    double lowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        ranks[i] = (rank){STANDING_NONE, no_interval};
        double median = median_interval(cells[i]->samples).value;
        timed += cells[i]->samples->len > 0;
        if (median < lowest) {
            lowest = median;
            leader = i;
        }
    }
    size_t rivals[STANDING_UNDECIDED + 1] = {0};
    for (size_t i = 0; i < count; i++)
        if (i != leader && cells[i]->samples->len) {
            ranks[i] = rank_against(cells[i], cells[leader], (double)timed);
            rivals[ranks[i].standing]++;
        }
    if (leader < count)
        ranks[leader] = (rank){leader_standing(rivals), exactly_one};
    return leader;
}
