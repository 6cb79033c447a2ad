#include "workloads/leaves/sort.h"
#include "workloads/leaves/sum.h"
#include "workloads/leaves/topk.h"
#include "workloads/support/stream.h"
#include "workloads/tests/check.h"

#include <stdlib.h>

enum {
    CASES = 500,
    MOST = 3000
};

/* From 0 to `most`, with small counts as likely as large ones. */
static int64_t any_count(int64_t most)
{
    return check_random(0, most >> check_random(0, 63 - __builtin_clzll((uint64_t)most)));
}

static int ascending(const void *a, const void *b)
{
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static void the_stream_is_javas_and_leaps_land_where_steps_do(void **state)
{
    (void)state;
    stream values = stream_at(42, 0);
    assert_int_equal(stream_next(&values), 1562431130);
    assert_int_equal(stream_next(&values), 117392763);
    assert_int_equal(stream_next(&values), 1467211248);
    int64_t seed = check_random(INT64_MIN, INT64_MAX), first = check_random(0, INT64_C(1) << 50);
    values = stream_at(seed, first);
    for (int64_t i = 0; i < MOST; i++) {
        stream leapt = stream_at(seed, first + i);
        assert_int_equal(stream_next(&leapt), stream_next(&values));
    }
}

static void wide_numbers_print_in_full(void **state)
{
    (void)state;
    assert_string_equal(wide_format(0).text, "0");
    assert_string_equal(wide_format(~(wide)0).text, "340282366920938463463374607431768211455");
}

static void vector_and_scalar_range_sums_match_the_formula(void **state)
{
    (void)state;
    for (int i = 0; i < CASES; i++) {
        int64_t count = any_count(1000000);
        int64_t first = i % 2 ? SUM_MAX_NUMBER - count + 1 : 1 + any_count(SUM_MAX_NUMBER - count);
        wide total = (wide)(uint64_t)(2 * first + count - 1) * (uint64_t)count / 2;
        assert_true(sum_range(first, count) == total);
        assert_true(sum_range_narrow(first, count) == total);
        assert_true(sum_range_scalar(first, count) == total);
    }
}

static void vector_and_scalar_array_sums_agree_at_any_alignment(void **state)
{
    (void)state;
    static uint32_t values[MOST];
    for (int i = 0; i < MOST; i++)
        values[i] = (uint32_t)check_random(0, UINT32_MAX);
    for (int i = 0; i < CASES; i++) {
        int64_t count = any_count(MOST);
        const uint32_t *first = values + any_count(MOST) % (MOST - count + 1);
        assert_int_equal(sum_array(first, count), sum_array_scalar(first, count));
    }
}

static void assert_holds(topk_heap *heap, const uint32_t *sorted, int64_t count)
{
    topk_sort(heap);
    assert_int_equal(heap->count, count < heap->k ? count : heap->k);
    assert_memory_equal(heap->values, sorted, heap->count * sizeof *sorted);
}

static void vector_and_scalar_scans_match_a_full_sort(void **state)
{
    (void)state;
    static uint32_t all[MOST], room[3][MOST + 1];
    for (int i = 0; i < CASES; i++) {
        int64_t seed = check_random(INT64_MIN, INT64_MAX), first = any_count(INT64_C(1) << 40);
        int64_t count = any_count(MOST), cut = check_random(0, count);
        stream values = stream_at(seed, first);
        for (int64_t j = 0; j < count; j++)
            all[j] = stream_next(&values);
        qsort(all, (size_t)count, sizeof *all, ascending);
        uint32_t k = 1 + (uint32_t)any_count(MOST);
        topk_heap scalar = {room[0], k, 0}, lower = {room[1], k, 0}, upper = {room[2], k, 0};
        topk_scan_scalar(&scalar, seed, first, count);
        topk_scan(&lower, seed, first, cut);
        topk_scan(&upper, seed, first + cut, count - cut);
        topk_merge(&lower, &upper);
        assert_holds(&scalar, all, count);
        assert_holds(&lower, all, count);
    }
}

/* A heap of zeros has no value below its bound, which must not wrap around. */
static void a_heap_of_zeros_takes_nothing_more(void **state)
{
    (void)state;
    uint32_t zeros[2] = {0};
    topk_heap heap = {zeros, 2, 2};
    topk_scan(&heap, 42, 0, MOST);
    assert_int_equal(zeros[0] | zeros[1], 0);
}

static void pieces_sort_into_either_array_with_any_repeats(void **state)
{
    (void)state;
    static uint32_t values[MOST], scratch[MOST], sorted[MOST];
    for (int i = 0; i < CASES; i++) {
        size_t count = (size_t)any_count(MOST);
        int64_t largest = any_count(UINT32_MAX);
        for (size_t j = 0; j < count; j++)
            sorted[j] = values[j] = (uint32_t)check_random(0, largest);
        qsort(sorted, count, sizeof *sorted, ascending);
        sort_piece(values, scratch, count, i % 2);
        assert_memory_equal(i % 2 ? scratch : values, sorted, count * sizeof *sorted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_is_javas_and_leaps_land_where_steps_do),
        cmocka_unit_test(wide_numbers_print_in_full),
        cmocka_unit_test(vector_and_scalar_range_sums_match_the_formula),
        cmocka_unit_test(vector_and_scalar_array_sums_agree_at_any_alignment),
        cmocka_unit_test(vector_and_scalar_scans_match_a_full_sort),
        cmocka_unit_test(a_heap_of_zeros_takes_nothing_more),
        cmocka_unit_test(pieces_sort_into_either_array_with_any_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
