/* What one run gave, wherever it ran. */
#ifndef HARNESS_SWEEP_MEASUREMENT_H
#define HARNESS_SWEEP_MEASUREMENT_H

#include "results/row.h"

/* Owns its text. */
typedef struct measurement {
    run_status status;
    char *message;
    double seconds, cpu_seconds;
    int64_t peak_rss_bytes;
    char *answer; /* NULL if there is none */
    char *metrics;
} measurement;

void measurement_clear(measurement *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(measurement, measurement_clear)

/* Sets the status and the message, whose arguments may point into the old one. */
void measurement_judge(measurement *self, run_status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* An answer that a row cannot hold as it is becomes its start and a hash of the whole, so that all
 * of it is checked, also against stored rows. The caller frees. */
char *answer_as_stored(const char *answer);

#endif
