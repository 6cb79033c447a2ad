/* --dry-run: a plan's cells on stdout, one a line, and their number on stderr. */
#ifndef HEIST_CLI_DRY_RUN_H
#define HEIST_CLI_DRY_RUN_H

#include "sweep/plan/plan.h"

void dry_run_print(const plan *cells);

#endif
