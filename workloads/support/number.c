#include "workloads/support/number.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* A double needs 768 digits at worst; more would only be there to test us. */
enum {
    MAX_DIGITS = 800,
    MAX_EXPONENT = 1000000000
};

/* `digits` times ten to the `exponent`, without leading or trailing zeros. */
typedef struct decimal {
    bool negative;
    char digits[MAX_DIGITS + 1];
    int64_t length; /* may exceed what `digits` keeps */
    int64_t exponent;
} decimal;

/* A suffix multiplies by `factor` times ten to the `exponent`. Tables end at a NULL name. */
typedef struct unit {
    const char *name;
    int exponent;
    unsigned factor;
} unit;

static const unit multiples[] = {
    {"", 0, 1}, {"k", 3, 1}, {"K", 3, 1}, {"M", 6, 1}, {"G", 9, 1}, {"T", 12, 1}, {NULL, 0, 0},
};

static const unit times[] = {
    {"ns", 0, 1}, {"us", 3, 1},   {"\xc2\xb5s", 3, 1}, {"ms", 6, 1},
    {"s", 9, 1},  {"min", 10, 6}, {"h", 11, 36},       {NULL, 0, 0},
};

static bool scan_sign(const char **at)
{
    bool negative = **at == '-';
    *at += negative || **at == '+';
    return negative;
}

static bool scan_mantissa(const char **at, decimal *number)
{
    const char *whole = *at;
    const char *point = whole + strspn(whole, DIGITS);
    size_t places = *point == '.' ? strspn(point + 1, DIGITS) : 0;
    *at = point + (*point == '.') + places;
    int64_t kept = 0;
    for (const char *digit = whole; digit < *at; digit++) {
        if (digit == point || (*digit == '0' && kept == 0))
            continue;
        if (kept < MAX_DIGITS)
            number->digits[kept] = *digit;
        kept++;
        if (*digit != '0')
            number->length = kept;
    }
    number->digits[number->length < MAX_DIGITS ? number->length : MAX_DIGITS] = '\0';
    number->exponent = kept - number->length - (int64_t)places;
    return point > whole || places > 0;
}

static bool scan_exponent(const char **at, decimal *number)
{
    if (**at != 'e' && **at != 'E')
        return true;
    ++*at;
    bool negative = scan_sign(at);
    size_t length = strspn(*at, DIGITS);
    int64_t exponent = 0;
    for (size_t i = 0; i < length && exponent < MAX_EXPONENT; i++)
        exponent = exponent * 10 + ((*at)[i] - '0');
    number->exponent += negative ? -exponent : exponent;
    *at += length;
    return length > 0;
}

/* Gives the text after the number, or NULL if there is no number. */
static const char *scan(const char *text, decimal *number)
{
    number->length = 0;
    number->negative = scan_sign(&text);
    return scan_mantissa(&text, number) && scan_exponent(&text, number) ? text : NULL;
}

static const unit *find_unit(const unit *units, const char *suffix)
{
    for (; suffix && units->name; units++)
        if (strcmp(units->name, suffix) == 0)
            return units;
    return NULL;
}

static number_status to_integer(const decimal *number, const unit *scale, int64_t *value)
{
    int64_t exponent = number->length ? number->exponent + scale->exponent : 0;
    if (number->length + exponent > 19)
        return NUMBER_OVERFLOW;
    if (exponent < 0)
        return NUMBER_FRACTION;
    uint64_t size = 0;
    for (int64_t i = 0; i < number->length + exponent; i++)
        size = size * 10 + (i < number->length ? (uint64_t)(number->digits[i] - '0') : 0);
    int64_t factor = number->negative ? -(int64_t)scale->factor : (int64_t)scale->factor;
    int64_t product;
    if (__builtin_mul_overflow(size, factor, &product))
        return NUMBER_OVERFLOW;
    *value = product;
    return NUMBER_OK;
}

number_status number_parse_integer(const char *text, int64_t *value)
{
    decimal number;
    const unit *scale = find_unit(multiples, scan(text, &number));
    return scale ? to_integer(&number, scale, value) : NUMBER_MALFORMED;
}

number_status number_parse_duration(const char *text, int64_t *value)
{
    decimal number;
    const char *suffix = scan(text, &number);
    bool bare_zero = suffix && !*suffix && number.length == 0;
    const unit *scale = bare_zero ? times : find_unit(times, suffix);
    return scale ? to_integer(&number, scale, value) : NUMBER_MALFORMED;
}

number_status number_parse_real(const char *text, double *value)
{
    decimal number;
    const unit *scale = find_unit(multiples, scan(text, &number));
    if (!scale)
        return NUMBER_MALFORMED;
    /* Without a decimal point, strtod reads the same in every locale. */
    int64_t dropped = number.length > MAX_DIGITS ? number.length - MAX_DIGITS : 0;
    char plain[MAX_DIGITS + 32];
    snprintf(plain, sizeof plain, "0%se%" PRId64, number.digits,
             number.exponent + dropped + scale->exponent);
    double size = strtod(plain, NULL);
    if (isinf(size))
        return NUMBER_OVERFLOW;
    *value = number.negative && size > 0 ? -size : size;
    return NUMBER_OK;
}

number_spelling number_format_real(double value)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t before = uselocale(plain);
    number_spelling out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value);
        if (strtod(out.text, NULL) == value)
            break;
    }
    uselocale(before);
    freelocale(plain);
    return out;
}

number_spelling number_format_duration(int64_t nanoseconds)
{
    static const char *const names[] = {"ns", "us", "ms", "s"};
    size_t name = 0;
    for (; name < 3 && nanoseconds % 1000 == 0; name++)
        nanoseconds /= 1000;
    number_spelling out;
    snprintf(out.text, sizeof out.text, "%" PRId64 "%s", nanoseconds,
             nanoseconds ? names[name] : "");
    return out;
}
