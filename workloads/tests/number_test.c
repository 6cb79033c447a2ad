#include "workloads/support/number.h"
#include "workloads/tests/check.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef number_status parser(const char *text, int64_t *value);

static void assert_reads(parser *parse, const char *text, int64_t expected)
{
    int64_t value = 0;
    if (parse(text, &value) != NUMBER_OK || value != expected)
        fail_msg("'%s' is %" PRId64 ", not %" PRId64, text, value, expected);
}

static void assert_refuses(parser *parse, const char *text, number_status why)
{
    int64_t value = 7;
    if (parse(text, &value) != why || value != 7)
        fail_msg("'%s' is not refused with status %d", text, why);
}

static void integers_are_exact_in_every_spelling(void **state)
{
    (void)state;
    assert_reads(number_parse_integer, "10k", 10000);
    assert_reads(number_parse_integer, "1.5M", 1500000);
    assert_reads(number_parse_integer, "1E+9", 1000000000);
    assert_reads(number_parse_integer, "5.9999999999e10", 59999999999);
    assert_reads(number_parse_integer, "+010", 10);
    assert_reads(number_parse_integer, "1200e-2", 12);
    assert_reads(number_parse_integer, "-0.0e99999999999999999999", 0);
    assert_reads(number_parse_integer, "9007199254740993", 9007199254740993);
    assert_reads(number_parse_integer, "9223372036854775807", INT64_MAX);
    assert_reads(number_parse_integer, "-9223372036854775808", INT64_MIN);
}

static void overflow_fraction_and_malformed_are_told_apart(void **state)
{
    (void)state;
    static const char *const malformed[] = {"",   "-",    ".",   "k",     "1e",  "1e+", " 1", "1 ",
                                            "1m", "0x10", "1,5", "1.2.3", "--1", "inf", "nan"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
        double real;
        assert_refuses(number_parse_integer, malformed[i], NUMBER_MALFORMED);
        assert_refuses(number_parse_duration, malformed[i], NUMBER_MALFORMED);
        assert_int_equal(number_parse_real(malformed[i], &real), NUMBER_MALFORMED);
    }
    assert_refuses(number_parse_integer, "9223372036854775808", NUMBER_OVERFLOW);
    assert_refuses(number_parse_integer, "18446744073709551617", NUMBER_OVERFLOW);
    assert_refuses(number_parse_integer, "10000000T", NUMBER_OVERFLOW);
    assert_refuses(number_parse_integer, "1e99999999999999999999", NUMBER_OVERFLOW);
    assert_refuses(number_parse_integer, "1.5", NUMBER_FRACTION);
    assert_refuses(number_parse_integer, "1.0001k", NUMBER_FRACTION);
    assert_refuses(number_parse_integer, "1e-99999999999999999999", NUMBER_FRACTION);
}

static void durations_need_a_unit_unless_zero(void **state)
{
    (void)state;
    assert_reads(number_parse_duration, "0", 0);
    assert_reads(number_parse_duration, "0.29s", 290000000);
    assert_reads(number_parse_duration, "200us", 200000);
    assert_reads(number_parse_duration, "1.5min", 90000000000);
    assert_reads(number_parse_duration, "1h", 3600000000000);
    assert_refuses(number_parse_duration, "10", NUMBER_MALFORMED);
    assert_refuses(number_parse_duration, "0.5ns", NUMBER_FRACTION);
    assert_refuses(number_parse_duration, "3e6h", NUMBER_OVERFLOW);
    assert_string_equal(number_format_duration(1500000).text, "1500us");
    assert_string_equal(number_format_duration(0).text, "0");
}

static void reals_are_finite_and_may_be_very_long(void **state)
{
    (void)state;
    double value;
    assert_int_equal(number_parse_real("1e309", &value), NUMBER_OVERFLOW);
    char thirds[3000] = "0.";
    memset(thirds + 2, '3', sizeof thirds - 3);
    assert_int_equal(number_parse_real(thirds, &value), NUMBER_OK);
    assert_true(value == 1.0 / 3);
    assert_string_equal(number_format_real(0.124875).text, "0.124875");
}

static void what_is_written_reads_back_the_same(void **state)
{
    (void)state;
    for (int i = 0; i < 5000; i++) {
        int64_t number = check_random(INT64_MIN, INT64_MAX) >> check_random(0, 63);
        char text[32];
        snprintf(text, sizeof text, "%" PRId64, number);
        assert_reads(number_parse_integer, text, number);
        assert_reads(number_parse_duration, number_format_duration(number).text, number);
        double real = ldexp((double)number, (int)check_random(-1000, 900)), read;
        assert_int_equal(number_parse_real(number_format_real(real).text, &read), NUMBER_OK);
        assert_true(read == real);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_exact_in_every_spelling),
        cmocka_unit_test(overflow_fraction_and_malformed_are_told_apart),
        cmocka_unit_test(durations_need_a_unit_unless_zero),
        cmocka_unit_test(reals_are_finite_and_may_be_very_long),
        cmocka_unit_test(what_is_written_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
