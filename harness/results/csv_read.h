/* The records of a CSV file, one at a time, with their line numbers. */
#ifndef HARNESS_RESULTS_CSV_READ_H
#define HARNESS_RESULTS_CSV_READ_H

#include "base/error.h"

#include <stdio.h>

typedef struct csv_reader csv_reader;

typedef struct csv_record {
    char **fields; /* valid until the next record; the caller may change them in place */
    unsigned count;
    size_t line;  /* where it starts */
    bool unended; /* no line end follows it */
    bool cut;     /* the file ends inside its last field's quotes, on the same line */
} csv_record;

/* Takes `stream`. `name` is for messages, and must outlive the reader. */
csv_reader *csv_reader_new(FILE *stream, const char *name);
void csv_reader_free(csv_reader *reader);

/* Says how many of the wanted columns a record names. */
typedef unsigned csv_header_score(const csv_record *record);

/* Finds the header, and with it the separator: the first line that scores `full_score` when split
 * at commas, semicolons, tabs or bars. Failing that, it gives the line that came nearest, which
 * may have no fields. */
const csv_record *csv_read_header(csv_reader *reader, csv_header_score *score, unsigned full_score,
                                  GError **error);

/* NULL at the end, and on a fault, which sets `*error`. */
const csv_record *csv_read_record(csv_reader *reader, GError **error);

/* Bad input at the latest record: "FILE:LINE: cause". Returns false. */
bool csv_fault(const csv_reader *reader, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
