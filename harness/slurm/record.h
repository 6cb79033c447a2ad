/* Small files in GVariant's text form: typed, readable, and true to text that is not UTF-8. */
#ifndef HARNESS_SLURM_RECORD_H
#define HARNESS_SLURM_RECORD_H

#include "base/error.h"

/* Replaces the file atomically. Consumes a floating `value`. */
bool record_write(const char *path, GVariant *value, GError **error);

/* A file that is not of that type is bad input. */
GVariant *record_read(const char *path, const char *type, GError **error);

#endif
