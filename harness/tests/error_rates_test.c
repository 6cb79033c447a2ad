/* How often the statistics are wrong, by simulation. docs/statistics.md has the figures that this
 * prints. */
#include "stats/comparison.h"
#include "stats/rank.h"
#include "tests/support/simulated.h"

enum {
    CELLS = 20,
    ROUNDS = 15,
    COMPARISONS = 1000,
    INTERVALS = 4000
};

typedef struct scenario {
    double outliers; /* the share of runs that take 50% longer */
    double drift;    /* of the whole machine, from round to round */
    double slowdown; /* of the first cell */
    double fail_above;
    bool paired;
} scenario;

static double noisy_time(GRand *random, double outliers)
{
    return (1 + 0.03 * random_normal(random)) * (g_rand_double(random) < outliers ? 1.5 : 1);
}

static cell_key numbered(int cell)
{
    return (cell_key){"work", "stealing", .threads = (unsigned)cell + 1};
}

static bool one_comparison_fails(GRand *random, const scenario *how)
{
    g_autoptr(result_set) old = results_new();
    g_autoptr(result_set) new = results_new();
    for (unsigned round = 1; round <= ROUNDS; round++) {
        double pace = exp(how->drift * random_normal(random));
        for (int cell = 0; cell < CELLS; cell++) {
            double change = cell == 0 ? 1 + how->slowdown : 1;
            add_time(old, numbered(cell), round, pace * noisy_time(random, how->outliers));
            add_time(new, numbered(cell), round, pace * change * noisy_time(random, how->outliers));
        }
    }
    g_autoptr(comparison) changes = compare_sets(old, new, how->fail_above, how->paired);
    return comparison_fails(changes);
}

static double share_that_fails(scenario how)
{
    g_autoptr(GRand) random = seeded_random();
    double failures = 0;
    for (int i = 0; i < COMPARISONS; i++)
        failures += one_comparison_fails(random, &how);
    print_message("%s, %g%% outliers, %g%% drift, %g%% slower, limit %g%%: %.1f%% fail\n",
                  how.paired ? "paired" : "unpaired", how.outliers * 100, how.drift * 100,
                  how.slowdown * 100, how.fail_above * 100, 100 * failures / COMPARISONS);
    return failures / COMPARISONS;
}

static void no_change_rarely_fails(void **state)
{
    (void)state;
    for (int paired = 0; paired <= 1; paired++) {
        assert_true(share_that_fails((scenario){0.02, 0, 0, 0.05, paired}) <= 0.05);
        /* With no limit, only the correction for the number of cells holds the rate down. */
        assert_true(share_that_fails((scenario){0.05, 0, 0, 0, paired}) <= 0.05);
    }
}

static void a_tenth_slower_nearly_always_fails(void **state)
{
    (void)state;
    for (int paired = 0; paired <= 1; paired++) {
        assert_true(share_that_fails((scenario){0.02, 0, 0.1, 0.05, paired}) >= 0.9);
        assert_true(share_that_fails((scenario){0.05, 0, 0.1, 0.05, paired}) >= 0.9);
    }
}

static void only_pairing_sees_through_drift(void **state)
{
    (void)state;
    assert_true(share_that_fails((scenario){0.02, 0.2, 0, 0.05, true}) <= 0.05);
    assert_true(share_that_fails((scenario){0.02, 0.2, 0.1, 0.05, true}) >= 0.85);
    assert_true(share_that_fails((scenario){0.02, 0.2, 0.1, 0.05, false}) <= 0.1);
}

/* Each of these has the median 1. */
typedef double noise(GRand *random);

static double skewed(GRand *random)
{
    return exp(0.5 * random_normal(random));
}

/* Two thirds of the runs are in the lower peak, so the median is that peak's upper quartile. */
static double two_peaked(GRand *random)
{
    const double upper_quartile = 0.6744897502;
    return 1 + 0.03 * (random_normal(random) - upper_quartile) +
           (g_rand_double(random) < 2.0 / 3 ? 0 : 0.5);
}

static bool covers(interval range, double truth)
{
    return range.enough && range.low <= truth && truth <= range.high;
}

static void check_coverage(const char *name, noise *draw, unsigned rounds)
{
    g_autoptr(GRand) random = seeded_random();
    double medians = 0, paired = 0, unpaired = 0;
    for (int i = 0; i < INTERVALS; i++) {
        g_autoptr(result_set) set = results_new();
        const GArray *once = NULL, *twice = NULL;
        for (unsigned round = 1; round <= rounds; round++) {
            once = add_time(set, numbered(0), round, draw(random))->samples;
            twice = add_time(set, numbered(1), round, 2 * draw(random))->samples;
        }
        medians += covers(median_interval(once), 1);
        paired += covers(ratio_interval(twice, once, true, ERROR_RATE), 2);
        unpaired += covers(ratio_interval(twice, once, false, ERROR_RATE), 2);
    }
    print_message("%s, %u rounds: median %.1f%%, paired ratio %.1f%%, unpaired ratio %.1f%%\n",
                  name, rounds, 100 * medians / INTERVALS, 100 * paired / INTERVALS,
                  100 * unpaired / INTERVALS);
    assert_true(MIN(medians, MIN(paired, unpaired)) >= 0.93 * INTERVALS);
}

static void intervals_cover_the_truth(void **state)
{
    (void)state;
    static const unsigned rounds[] = {6, 10, 15, 60};
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
        check_coverage("skewed", skewed, rounds[i]);
        check_coverage("two-peaked", two_peaked, rounds[i]);
    }
}

static void check_unlike_spreads(unsigned noisy_rounds, unsigned steady_rounds)
{
    g_autoptr(GRand) random = seeded_random();
    double paired = 0, unpaired = 0;
    for (int i = 0; i < INTERVALS; i++) {
        g_autoptr(result_set) set = results_new();
        const GArray *noisy = NULL, *steady = NULL;
        for (unsigned round = 1; round <= noisy_rounds; round++)
            noisy = add_time(set, numbered(0), round, skewed(random))->samples;
        for (unsigned round = 1; round <= steady_rounds; round++)
            steady = add_time(set, numbered(1), round, 1 + 0.01 * random_normal(random))->samples;
        paired += covers(ratio_interval(noisy, steady, true, ERROR_RATE), 1);
        unpaired += covers(ratio_interval(noisy, steady, false, ERROR_RATE), 1);
    }
    print_message("%u noisy against %u steady rounds: paired ratio %.1f%%, unpaired ratio %.1f%%\n",
                  noisy_rounds, steady_rounds, 100 * paired / INTERVALS,
                  100 * unpaired / INTERVALS);
    assert_true(MIN(paired, unpaired) >= 0.93 * INTERVALS);
}

static void intervals_cover_the_truth_when_one_cell_is_far_noisier(void **state)
{
    (void)state;
    static const unsigned rounds[][2] = {{6, 6}, {10, 10}, {15, 15}, {60, 60}, {10, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        check_unlike_spreads(rounds[i][0], rounds[i][1]);
}

static void equal_cells_tie(void **state)
{
    (void)state;
    g_autoptr(GRand) random = seeded_random();
    double split = 0;
    for (int i = 0; i < COMPARISONS; i++) {
        g_autoptr(result_set) set = results_new();
        const result_cell *cells[CELLS];
        for (unsigned round = 1; round <= ROUNDS; round++)
            for (int cell = 0; cell < CELLS; cell++)
                cells[cell] = add_time(set, numbered(cell), round, noisy_time(random, 0.02));
        rank ranks[CELLS];
        rank_cells(cells, CELLS, ranks);
        int ties = 0;
        for (int cell = 0; cell < CELLS; cell++)
            ties += ranks[cell].standing == STANDING_TIE;
        split += ties < CELLS;
    }
    print_message("%.1f%% of rankings call any cell slower\n", 100 * split / COMPARISONS);
    assert_true(split <= 0.05 * COMPARISONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_change_rarely_fails),
        cmocka_unit_test(a_tenth_slower_nearly_always_fails),
        cmocka_unit_test(only_pairing_sees_through_drift),
        cmocka_unit_test(intervals_cover_the_truth),
        cmocka_unit_test(intervals_cover_the_truth_when_one_cell_is_far_noisier),
        cmocka_unit_test(equal_cells_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
