#include "tests/support/simulated.h"

GRand *seeded_random(void)
{
    const char *given = g_getenv("HEIST_TEST_SEED");
    uint32_t seed = given ? (uint32_t)g_ascii_strtoull(given, NULL, 10) : 1;
    print_message("seed %u\n", seed);
    return g_rand_new_with_seed(seed);
}

double random_normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

const result_cell *add_time(result_set *set, cell_key key, unsigned round, double seconds)
{
    return results_add(
        set, &(result_row){.cell = key, .round = round, .seconds = seconds, .cpu_seconds = NAN});
}
