/* The harness's one GError domain. An error's code is the exit code that it leads to. */
#ifndef HARNESS_BASE_ERROR_H
#define HARNESS_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define HARNESS_ERROR harness_error_quark()
GQuark harness_error_quark(void);

typedef enum exit_code {
    EXIT_FINE = 0,
    EXIT_RUN_FAILED = 1, /* a run failed, a write failed, or compare found a regression */
    EXIT_BAD_INPUT = 2,  /* bad usage or input */
} exit_code;

/* These set `*error` and return false: `return fail_input(error, "...");` */
bool fail_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_run(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Errors of other domains count as failed runs. */
exit_code error_exit_code(const GError *error);

#endif
