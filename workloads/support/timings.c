#include "workloads/support/timings.h"

#include <stdio.h>
#include <stdlib.h>

unsigned timings_sample_shift(int64_t size)
{
    unsigned shift = 0;
    while (size >> shift > TIMINGS_MAX_SAMPLES)
        shift++;
    return shift;
}

static int compare_times(const void *left, const void *right)
{
    heist_time a = *(const heist_time *)left, b = *(const heist_time *)right;
    return (a > b) - (a < b);
}

void timings_report(heist_trial *trial, const char *name, heist_time *times, size_t count)
{
    static const size_t percentiles[] = {50, 99};
    qsort(times, count, sizeof *times, compare_times);
    for (size_t i = 0; count && i < sizeof percentiles / sizeof *percentiles; i++) {
        char metric[64];
        snprintf(metric, sizeof metric, "%s_p%zu_seconds", name, percentiles[i]);
        size_t rank = (count * percentiles[i] + 99) / 100;
        heist_metric(trial, metric, (double)times[rank - 1] / (double)HEIST_SECOND);
    }
}

void timings_report_each(heist_trial *trial)
{
    heist_metric(trial, "seconds_each", heist_trial_seconds(trial) / (double)trial->size);
}

void timings_expect_size(heist_trial *trial)
{
    trial->result = trial->size;
}
