/* Numbers as spreadsheets write them: with a decimal point or comma, and perhaps in groups. */
#ifndef HARNESS_RESULTS_SHEET_NUMBER_H
#define HARNESS_RESULTS_SHEET_NUMBER_H

#include <stdint.h>

typedef enum sheet_outcome {
    SHEET_NUMBER,
    SHEET_MISSING, /* empty, or a mark for that: NA, #N/A, -, null */
    SHEET_MALFORMED,
    SHEET_AMBIGUOUS, /* such as 1,500 in a file that has not shown what its comma means */
} sheet_outcome;

/* What a file has shown of its way to write numbers. Starts zeroed. */
typedef struct sheet_style {
    char decimal_mark;
    char assumed_mark; /* taken for the decimal mark in a number like 1,500, without proof */
} sheet_style;

/* These leave `*value` alone unless there is a number. */
sheet_outcome sheet_read_real(const char *text, sheet_style *style, double *value);

/* A whole number from 0 up, also as 2.0, 1E+09 or 10k. */
sheet_outcome sheet_read_count(const char *text, const sheet_style *style, int64_t *value);

#endif
