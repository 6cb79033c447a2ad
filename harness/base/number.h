/* Numbers as text, the same under any locale. The text is returned by value, so that it can be
 * used within one expression: printf("%s", number_seconds(t).text). NaN gives "". */
#ifndef HARNESS_BASE_NUMBER_H
#define HARNESS_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct number_text {
    char text[48];
} number_text;

/* For files: whole numbers in full, others to 9 significant digits. */
number_text number_plain(double value);

/* Reads all of `text` as a decimal number with a `.`, or as inf or nan. */
bool number_read(const char *text, double *value);

/* For people: three significant digits. */
number_text number_short(double value);   /* 0.0123, 1.23, 123, 12345 */
number_text number_seconds(double value); /* 12.3 ns, 1.23 ms, 130 s */
number_text number_bytes(double value);   /* 470 B, 4.33 kB, 16.0 MB */
number_text number_count(double value);   /* 12, 12.3k, 1.23M, 4.00G */
number_text number_percent(double share); /* 0.052 gives 5.2% */

/* A size or threshold, exactly and as an option takes it: 3000, 10k, 1M, 59999999999. */
number_text number_setting(int64_t value);

/* In the unit that a metric's name gives: `_seconds`, `bytes`, otherwise a count. */
number_text number_metric(const char *name, double value);

#endif
