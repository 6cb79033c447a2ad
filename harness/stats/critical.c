#include "stats/critical.h"

#include <glib.h>
#include <math.h>

/* Past these, the normal curve stands in for the exact distribution of ranks. Its tails are the
 * heavier ones, so the interval errs on the wide side. */
#define EXACT_SMALLER_MAX 50
#define EXACT_PRODUCT_MAX 10000

critical critical_for_signs(size_t count, double error_rate)
{
    /* In logarithms, as 2^-count underflows from about 1,000 values. */
    double log_term = (1 - (double)count) * G_LN2;
    critical found = {1, MIN(exp(log_term), 1)};
    for (; found.depth < count / 2; found.depth++) {
        log_term += log((double)(count - found.depth + 1) / (double)found.depth);
        if (found.error_rate + exp(log_term) > error_rate)
            break;
        found.error_rate += exp(log_term);
    }
    return found;
}

/* The orderings with U inversions are counted by the coefficient of q^U in the Gaussian binomial:
 * the product over i of (1 - q^(n+i)) / (1 - q^i). */
static critical exact_for_ranks(size_t m, size_t n, double error_rate)
{
    size_t length = m * n / 2 + 1;
    g_autofree double *ways = g_new0(double, length);
    double orderings = 1;
    ways[0] = 1;
    for (size_t i = 1; i <= m; i++) {
        for (size_t u = length - 1; u >= n + i; u--)
            ways[u] -= ways[u - n - i];
        for (size_t u = i; u < length; u++)
            ways[u] += ways[u - i];
        orderings *= (double)(n + i) / (double)i;
    }
    critical found = {1, 2 / orderings};
    for (; found.depth < length - 1; found.depth++) {
        double wider = found.error_rate + 2 * ways[found.depth] / orderings;
        if (wider > error_rate)
            break;
        found.error_rate = wider;
    }
    return found;
}

static double normal_error_rate(size_t m, size_t n, size_t depth)
{
    double product = (double)m * (double)n;
    double deviation = sqrt(product * (double)(m + n + 1) / 12);
    return erfc((product / 2 - (double)depth + 0.5) / deviation / G_SQRT2);
}

static critical normal_for_ranks(size_t m, size_t n, double error_rate)
{
    size_t low = 1;
    for (size_t high = m * n / 2; low < high;) {
        size_t middle = high - (high - low) / 2;
        if (normal_error_rate(m, n, middle) <= error_rate)
            low = middle;
        else
            high = middle - 1;
    }
    return (critical){low, normal_error_rate(m, n, low)};
}

critical critical_for_ranks(size_t m, size_t n, double error_rate)
{
    if (m > n)
        return critical_for_ranks(n, m, error_rate);
    if (m > EXACT_SMALLER_MAX || m * n > EXACT_PRODUCT_MAX)
        return normal_for_ranks(m, n, error_rate);
    /* Cell after cell asks the same question. */
    static _Thread_local struct {
        size_t m, n;
        double error_rate;
        critical answer;
    } last;
    if (last.m != m || last.n != n || last.error_rate != error_rate) {
        last.answer = exact_for_ranks(m, n, error_rate);
        last.m = m;
        last.n = n;
        last.error_rate = error_rate;
    }
    return last.answer;
}
