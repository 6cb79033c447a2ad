#include "stats/interval.h"

#include "stats/critical.h"
#include "stats/order.h"

#include <math.h>

/* A ratio is as sure as its smaller side allows, so of a far larger one only the start is used.
 * Otherwise one large baseline would be sorted again for each of many small cells. */
#define UNEVEN_FACTOR 8
#define UNEVEN_FLOOR 256

/* Samples of one shape seldom show this much more variance of ranks than is expected. */
#define CLEAR_EXCESS 1.1

const interval no_interval = {NAN, NAN, NAN, 0, false};
const interval exactly_one = {1, 1, 1, 1, true};

typedef struct samples {
    const sample *at;
    size_t count;
} samples;

static samples part_to_compare(const GArray *own, const GArray *other)
{
    size_t most = MAX((size_t)other->len * UNEVEN_FACTOR, UNEVEN_FLOOR);
    return (samples){&g_array_index(own, sample, 0), MIN(own->len, most)};
}

double median_of(double *values, size_t count)
{
    sort_values(values, count);
    return count ? values[(count - 1) / 2] / 2 + values[count / 2] / 2 : NAN;
}

static interval interval_of_median(double *values, size_t count, critical end, double error_rate)
{
    double median = median_of(values, count);
    return (interval){median, values[end.depth - 1], values[count - end.depth], 1 - end.error_rate,
                      end.error_rate <= error_rate};
}

interval median_interval(const GArray *timed)
{
    if (timed->len == 0)
        return no_interval;
    g_autofree double *values = g_new(double, timed->len);
    for (unsigned i = 0; i < timed->len; i++)
        values[i] = g_array_index(timed, sample, i).seconds;
    return interval_of_median(values, timed->len, critical_for_signs(timed->len, ERROR_RATE),
                              ERROR_RATE);
}

bool precise_enough(const result_cell *cell, double precision)
{
    interval seconds = median_interval(cell->samples);
    return seconds.enough && seconds.low >= seconds.value * (1 - precision) &&
           seconds.high <= seconds.value * (1 + precision);
}

static int order_rounds(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    const sample *first = a;
    const sample *second = b;
    if (first->source != second->source)
        return first->source < second->source ? -1 : 1;
    if (first->sitting != second->sitting)
        return first->sitting < second->sitting ? -1 : 1;
    return (first->round > second->round) - (first->round < second->round);
}

/* The sort is stable, so a round that occurs twice pairs up in the order read. */
static sample *by_round(samples timed)
{
    sample *copy = g_new(sample, timed.count);
    for (size_t i = 0; i < timed.count; i++)
        copy[i] = timed.at[i];
    g_qsort_with_data(copy, (int)timed.count, sizeof *copy, order_rounds, NULL);
    return copy;
}

/* Stores the logarithm of the ratio in each round that both have, and returns how many. Cells
 * that share less than half of their rounds were not interleaved: then none. */
static size_t pair_up(samples top, samples bottom, double *logs)
{
    g_autofree sample *tops = by_round(top);
    g_autofree sample *bottoms = by_round(bottom);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < top.count && j < bottom.count;) {
        int order = order_rounds(&tops[i], &bottoms[j], NULL);
        if (order == 0 && tops[i].round)
            logs[count++] = log(tops[i].seconds / bottoms[j].seconds);
        i += order <= 0;
        j += order >= 0;
    }
    return 2 * count > MIN(top.count, bottom.count) ? count : 0;
}

static double *sorted_logs(samples timed)
{
    double *logs = g_new(double, timed.count);
    for (size_t i = 0; i < timed.count; i++)
        logs[i] = log(timed.at[i].seconds);
    sort_values(logs, timed.count);
    return logs;
}

/* For each of `own`, how many of `other` lie below it once they are shifted: the sum of the squared
 * deviations of these counts. Both are sorted. */
static double placement_scatter(const double *own, size_t own_count, const double *other,
                                size_t other_count, double shift)
{
    double sum = 0, squares = 0;
    for (size_t i = 0, below = 0; i < own_count; i++) {
        while (below < other_count && other[below] + shift < own[i])
            below++;
        sum += (double)below;
        squares += (double)below * (double)below;
    }
    return squares - sum * sum / (double)own_count;
}

/* The rank test takes both sides to have one shape. With one far noisier than the other, its count
 * varies more than it allows for. Fligner and Policello estimate that variance from the data, and
 * where it is clearly larger the interval is widened to match. */
static size_t depth_for_spreads(const double *a, size_t m, const double *b, size_t n, double shift,
                                size_t depth)
{
    double middle = (double)m * (double)n / 2;
    double excess = (placement_scatter(a, m, b, n, shift) + placement_scatter(b, n, a, m, -shift)) /
                    (middle * (double)(m + n + 1) / 6);
    if (excess < CLEAR_EXCESS)
        return depth;
    return (size_t)MAX(middle - (middle - (double)depth) * sqrt(excess), 1);
}

/* Hodges and Lehmann: the median of all differences between the two sides. */
static interval unpaired_shift(samples top, samples bottom, double error_rate)
{
    g_autofree double *a = sorted_logs(top);
    g_autofree double *b = sorted_logs(bottom);
    size_t m = top.count;
    size_t n = bottom.count;
    critical end = critical_for_ranks(m, n, error_rate);
    double shift =
        (nth_difference(a, m, b, n, (m * n - 1) / 2) + nth_difference(a, m, b, n, m * n / 2)) / 2;
    end.depth = depth_for_spreads(a, m, b, n, shift, end.depth);
    return (interval){
        shift,
        nth_difference(a, m, b, n, end.depth - 1),
        nth_difference(a, m, b, n, m * n - end.depth),
        1 - end.error_rate,
        end.error_rate <= error_rate,
    };
}

static interval overlap(interval paired, interval unpaired)
{
    paired.low = MIN(MAX(paired.low, unpaired.low), paired.value);
    paired.high = MAX(MIN(paired.high, unpaired.high), paired.value);
    paired.confidence += unpaired.confidence - 1;
    return paired;
}

/* The rounds' own ratios cancel drift, but two outliers among 15 are enough to blind them, while
 * the unpaired interval shrugs off outliers and is blinded by drift. So each gets a part of the
 * error rate, and the answer is what both allow. The parts depend on the counts alone. */
static interval paired_shift(samples top, samples bottom, double *logs, size_t pairs,
                             double error_rate)
{
    critical end = critical_for_signs(pairs, error_rate / 2);
    interval paired = interval_of_median(logs, pairs, end, error_rate);
    interval unpaired =
        unpaired_shift(top, bottom, paired.enough ? error_rate - end.error_rate : error_rate);
    if (paired.enough)
        return unpaired.enough ? overlap(paired, unpaired) : paired;
    unpaired.value = CLAMP(paired.value, unpaired.low, unpaired.high);
    return unpaired;
}

interval ratio_interval(const GArray *top, const GArray *bottom, bool paired, double error_rate)
{
    if (top->len == 0 || bottom->len == 0)
        return no_interval;
    samples tops = part_to_compare(top, bottom);
    samples bottoms = part_to_compare(bottom, top);
    g_autofree double *logs = g_new(double, tops.count);
    size_t pairs = paired ? pair_up(tops, bottoms, logs) : 0;
    interval shift = pairs ? paired_shift(tops, bottoms, logs, pairs, error_rate)
                           : unpaired_shift(tops, bottoms, error_rate);
    return (interval){exp(shift.value), exp(shift.low), exp(shift.high), shift.confidence,
                      shift.enough};
}

unsigned rounds_needed(double error_rate)
{
    unsigned rounds = 1;
    while (critical_for_ranks(rounds, rounds, error_rate).error_rate > error_rate)
        rounds++;
    return rounds;
}
