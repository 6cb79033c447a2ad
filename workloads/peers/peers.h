/* The peers: other runtimes' programs for our workloads, selected like schedulers.
 *
 * A built peer is an executable named after its scheduler. All are in one folder: $HEIST_PEERS if
 * that is set, otherwise peers/ beside the heist command in a build tree, or libexec/heist/peers
 * when installed. Each is called in two ways.
 *
 *     PEER --version
 *
 * prints the runtime's version on one line.
 *
 *     PEER WORKLOAD threads=N size=N [threshold=N] [warmup=N] NAME=VALUE...
 *
 * measures one cell. Every parameter of the workload is passed, defaults too: a peer has none of
 * its own. Numbers are plain (1000000, 0.125), durations are in nanoseconds, and a choice is its
 * word. `threshold` is left out, or 0, where the workload has none. `warmup` is the least number
 * of untimed repetitions; left out, the peer chooses as the harness would. The result is one line
 * on stdout, with the answer last, to the end of the line:
 *
 *     heist: seconds=S [cpu_seconds=S] [METRIC=VALUE...] answer=TEXT
 *
 * Any other outcome is one line on stderr and an exit code. */
#ifndef HEIST_PEERS_H
#define HEIST_PEERS_H

#include <stdbool.h>

#define PEER_FOLDER_VARIABLE "HEIST_PEERS"

typedef enum peer_exit {
    PEER_EXIT_FAILED = 1,      /* the work could not be done */
    PEER_EXIT_USAGE = 2,       /* a setting is unknown, missing or malformed */
    PEER_EXIT_UNSUPPORTED = 3, /* a valid cell that this peer cannot run: `skipped` */
    PEER_EXIT_WRONG = 4,       /* the run broke an invariant: `wrong` */
} peer_exit;

typedef struct peer {
    const char *name; /* of the scheduler, and of the executable */
    const char *summary;
    const char *const *workloads; /* ends at NULL */
    const char *how_to_get;       /* for the message of a `skipped` row */
} peer;

/* Ends at a NULL name. */
extern const peer peers[];

/* NULL if no peer has this name. */
const peer *peer_find(const char *name);

bool peer_has_workload(const peer *candidate, const char *workload);

#endif
