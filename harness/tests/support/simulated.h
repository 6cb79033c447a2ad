/* For tests that make up their results. */
#ifndef HEIST_TESTS_SIMULATED_H
#define HEIST_TESTS_SIMULATED_H

#include "stats/interval.h"
#include "tests/support/shell.h"

#include <math.h>

#define assert_close(value, wanted) \
    assert_true(fabs((value) - (wanted)) <= 1e-9 * fabs((double)(wanted)))

/* The seed is HEIST_TEST_SEED, or else 1. It is printed. */
GRand *seeded_random(void);

/* From the standard normal distribution. */
double random_normal(GRand *random);

const result_cell *add_time(result_set *set, cell_key key, unsigned round, double seconds);

#endif
