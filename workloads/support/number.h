/* Numbers as users write them. Nothing here depends on the locale, and the whole text must be the
 * number: no spaces around it. On an error `*value` is unchanged. */
#ifndef HEIST_SUPPORT_NUMBER_H
#define HEIST_SUPPORT_NUMBER_H

#include <stdint.h>

typedef enum number_status {
    NUMBER_OK = 0,
    NUMBER_MALFORMED,
    NUMBER_OVERFLOW, /* well formed, but the type cannot hold it */
    NUMBER_FRACTION, /* well formed, but not a whole number (of nanoseconds, for a duration) */
} number_status;

/* 1000, -3, 10k, 1.5M, 1e9. The suffixes k (or K), M, G and T are powers of 1000. Exact. */
number_status number_parse_integer(const char *text, int64_t *value);

/* 0.125, 1e-3, 2k. Correctly rounded and always finite: "inf", "nan" and hex are malformed. */
number_status number_parse_real(const char *text, double *value);

/* 10s, 1.5ms, 200us, 30ns, 2min, 1h, in nanoseconds. Only 0 needs no unit. Exact. */
number_status number_parse_duration(const char *text, int64_t *value);

typedef struct number_spelling {
    char text[32];
} number_spelling;

/* The shortest text that parses back to `value`, which must be finite. */
number_spelling number_format_real(double value);

/* In the largest of s, ms, us and ns that keeps it whole: "50ms", "1500us", "0". */
number_spelling number_format_duration(int64_t nanoseconds);

#endif
