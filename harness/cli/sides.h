/* The old and the new side of a comparison, when both are measured here and now. */
#ifndef HEIST_CLI_SIDES_H
#define HEIST_CLI_SIDES_H

#include "cli/bench.h"

typedef struct sides {
    result_set *old, *new;
    bool interleaved;
} sides;

void sides_clear(sides *both);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sides, sides_clear)

/* Whether an operand is something to run: a built-in workload, a plug-in or a command. */
bool side_is_runnable(const char *operand);

/* Runs the two operands, or the two --command options, in the same rounds. Returns the exit code
 * that this calls for. The sets stay NULL after --dry-run, and after a fault, which it prints. */
exit_code sides_measure(const bench_request *given, sides *both);

#endif
