/* For tests: what `heist run --format csv` measured, read back. */
#ifndef HEIST_TESTS_ROWS_H
#define HEIST_TESTS_ROWS_H

#include "stats/summary.h"
#include "tests/support/shell.h"

/* Runs `heist run ARGUMENTS` as `shell` does, and expects it to measure one cell. That is valid
 * until the next call. */
const cell_summary *measured(int code, const char *arguments);

/* Expects that cell's only run to have this status, with this in its message, and no time. */
void assert_run_ends(const char *arguments, run_status status, const char *cause);

/* Expects the processes that the file lists, at least one, to be gone within seconds. */
void assert_all_end(const char *pid_file);

#endif
