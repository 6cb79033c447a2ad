/* The building blocks of the statistics, against tables and brute force. */
#include "stats/critical.h"
#include "stats/order.h"
#include "tests/support/simulated.h"

#include <math.h>

static void sign_test_agrees_with_the_binomial_distribution(void **state)
{
    (void)state;
    static const size_t depth_at_95[][2] = {{6, 1},  {9, 2},   {10, 2},   {15, 4},
                                            {20, 6}, {30, 10}, {100, 40}, {1000, 469}};
    for (size_t i = 0; i < G_N_ELEMENTS(depth_at_95); i++)
        assert_int_equal(critical_for_signs(depth_at_95[i][0], 0.05).depth, depth_at_95[i][1]);
    assert_close(critical_for_signs(10, 0.05).error_rate, 22.0 / 1024);
    assert_close(critical_for_signs(5, 0.05).error_rate, 2.0 / 32);
    assert_in_range(critical_for_signs(1000000, 0.05).depth, 499019, 499021);
}

/* Each bit pattern is one ordering of the two samples. */
static double chance_of_fewer_inversions(unsigned m, unsigned n, size_t depth)
{
    double orderings = 0, extreme = 0;
    for (unsigned pattern = 0; pattern < 1U << (m + n); pattern++) {
        if ((unsigned)__builtin_popcount(pattern) != m)
            continue;
        size_t inversions = 0;
        for (unsigned bit = 0; bit < m + n; bit++)
            if (!(pattern >> bit & 1))
                inversions += (size_t)__builtin_popcount(pattern >> bit);
        orderings++;
        extreme += inversions < depth;
    }
    return extreme / orderings;
}

static void rank_test_agrees_with_all_orderings(void **state)
{
    (void)state;
    for (unsigned m = 1; m <= 8; m++)
        for (unsigned n = 1; n <= 8; n++) {
            critical end = critical_for_ranks(m, n, 0.05);
            assert_close(end.error_rate, 2 * chance_of_fewer_inversions(m, n, end.depth));
            assert_true(2 * chance_of_fewer_inversions(m, n, end.depth + 1) > 0.05);
        }
}

static void normal_curve_takes_over_without_a_jump(void **state)
{
    (void)state;
    assert_int_equal(critical_for_ranks(15, 15, 0.05).depth, 65);
    assert_int_equal(critical_for_ranks(20, 20, 0.05).depth, 128);
    size_t exact = critical_for_ranks(50, 200, 0.05).depth;
    assert_in_range(critical_for_ranks(50, 201, 0.05).depth, exact + 20, exact + 25);
}

static void nth_difference_is_that_of_the_sorted_list(void **state)
{
    (void)state;
    g_autoptr(GRand) random = seeded_random();
    for (int trial = 0; trial < 300; trial++) {
        double a[12], b[12], all[144];
        size_t m = (size_t)g_rand_int_range(random, 1, 13);
        size_t n = (size_t)g_rand_int_range(random, 1, 13);
        for (size_t i = 0; i < 12; i++) { /* every other trial is full of equal values */
            a[i] = trial % 2 ? g_rand_double(random) : g_rand_int_range(random, 0, 4);
            b[i] = trial % 2 ? g_rand_double(random) : g_rand_int_range(random, 0, 4);
        }
        sort_values(a, m);
        sort_values(b, n);
        for (size_t i = 0; i < m * n; i++)
            all[i] = a[i / n] - b[i % n];
        sort_values(all, m * n);
        for (size_t i = 0; i < m * n; i++)
            assert_true(nth_difference(a, m, b, n, i) == all[i]);
    }
}

static void sorting_orders_any_values(void **state)
{
    (void)state;
    g_autoptr(GRand) random = seeded_random();
    for (size_t count = 0; count < 600; count += 7) {
        double values[600], sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += values[i] = g_rand_int_range(random, -100, 100);
        sort_values(values, count);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || values[i - 1] <= values[i]);
            sum -= values[i];
        }
        assert_true(sum == 0);
    }
}

static const result_cell *cell_of_times(result_set *set, const char *name, unsigned rounds,
                                        double first, double step)
{
    const result_cell *cell = NULL;
    for (unsigned round = 1; round <= rounds; round++)
        cell =
            add_time(set, (cell_key){"w", name, .threads = 1}, round, first + step * (round - 1));
    return cell;
}

static void median_interval_takes_six_rounds(void **state)
{
    (void)state;
    g_autoptr(result_set) set = results_new();
    interval five = median_interval(cell_of_times(set, "five", 5, 1, 1)->samples);
    assert_true(!five.enough && five.low == 1 && five.value == 3 && five.high == 5);
    assert_close(five.confidence, 0.9375);
    interval ten = median_interval(cell_of_times(set, "ten", 10, 10, -1)->samples);
    assert_true(ten.enough && ten.low == 2 && ten.value == 5.5 && ten.high == 9);
    assert_true(median_interval(cell_of_times(set, "six", 6, 1, 1)->samples).enough);
}

static void precision_needs_a_narrow_interval_and_enough_rounds(void **state)
{
    (void)state;
    g_autoptr(result_set) set = results_new();
    const result_cell *cell = cell_of_times(set, "spread", 10, 95.5, 1); /* 96.5 .. 103.5 */
    assert_true(precise_enough(cell, 0.036));
    assert_false(precise_enough(cell, 0.034));
    assert_false(precise_enough(cell_of_times(set, "few", 5, 1, 0), 0.5));
}

static void pairing_cancels_drift(void **state)
{
    (void)state;
    g_autoptr(result_set) set = results_new();
    const GArray *slow = cell_of_times(set, "slow", 10, 1.05, 1.05)->samples;
    const GArray *fast = cell_of_times(set, "fast", 10, 1, 1)->samples;
    interval paired = ratio_interval(slow, fast, true, 0.05);
    assert_close(paired.low, 1.05);
    assert_close(paired.high, 1.05);
    interval unpaired = ratio_interval(slow, fast, false, 0.05);
    assert_true(unpaired.low < 0.6 && unpaired.high > 1.8);
}

static void rounds_of_different_files_are_not_paired(void **state)
{
    (void)state;
    g_autoptr(result_set) set = results_new();
    results_add_source(set, "a.csv", NULL);
    const GArray *slow = cell_of_times(set, "slow", 10, 1.05, 1.05)->samples;
    results_add_source(set, "b.csv", NULL);
    const GArray *fast = cell_of_times(set, "fast", 10, 1, 1)->samples;
    assert_true(ratio_interval(slow, fast, true, 0.05).low < 0.6);
}

static void times_of_two_kinds_get_an_interval_that_holds_both(void **state)
{
    (void)state;
    for (unsigned rounds = 6; rounds <= 60; rounds++) {
        g_autoptr(result_set) set = results_new();
        const GArray *uneven = NULL, *steady = NULL;
        for (unsigned round = 1; round <= rounds; round++) {
            uneven =
                add_time(set, (cell_key){.workload = "uneven"}, round, round % 2 ? 1 : 3)->samples;
            steady = add_time(set, (cell_key){.workload = "steady"}, round, 1)->samples;
        }
        for (int paired = 0; paired <= 1; paired++) {
            interval ratio = ratio_interval(uneven, steady, paired, ERROR_RATE);
            assert_close(ratio.low, 1);
            assert_close(ratio.high, 3);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sign_test_agrees_with_the_binomial_distribution),
        cmocka_unit_test(rank_test_agrees_with_all_orderings),
        cmocka_unit_test(normal_curve_takes_over_without_a_jump),
        cmocka_unit_test(nth_difference_is_that_of_the_sorted_list),
        cmocka_unit_test(sorting_orders_any_values),
        cmocka_unit_test(median_interval_takes_six_rounds),
        cmocka_unit_test(precision_needs_a_narrow_interval_and_enough_rounds),
        cmocka_unit_test(times_of_two_kinds_get_an_interval_that_holds_both),
        cmocka_unit_test(pairing_cancels_drift),
        cmocka_unit_test(rounds_of_different_files_are_not_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
