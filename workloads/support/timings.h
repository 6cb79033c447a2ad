/* What the waiting workloads measure, and answer, alike. */
#ifndef HEIST_SUPPORT_TIMINGS_H
#define HEIST_SUPPORT_TIMINGS_H

#include "workloads/workload.h"

enum {
    TIMINGS_MAX_SAMPLES = 4096
};

/* Reading the clock for every item would cost more than the item. So only the multiples of
 * 2^shift are timed, of which 1..size has at least one and at most TIMINGS_MAX_SAMPLES. */
unsigned timings_sample_shift(int64_t size);

static inline bool timings_is_sampled(uint64_t item, unsigned shift)
{
    return (item & ((UINT64_C(1) << shift) - 1)) == 0;
}

/* Sorts `times`, and stores NAME_p50_seconds and NAME_p99_seconds, by nearest rank. */
void timings_report(heist_trial *trial, const char *name, heist_time *times, size_t count);

/* A `finish` hook that stores `seconds_each`. */
void timings_report_each(heist_trial *trial);

/* An `expect` hook for the workloads that count what they did. */
void timings_expect_size(heist_trial *trial);

#endif
