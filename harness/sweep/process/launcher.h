/* Fresh processes for runs. They come from a helper that is forked while the harness is still
 * small and has no threads, because a child's peak memory starts at its parent's. The helper also
 * ends whatever a run started: after the run, at its time-out, and when the harness dies. */
#ifndef HARNESS_SWEEP_LAUNCHER_H
#define HARNESS_SWEEP_LAUNCHER_H

#include "base/error.h"
#include "results/row.h"

struct hwloc_topology;

typedef struct launcher launcher;

/* Runs in the fresh process, which sees none of the harness's later memory: all that it needs is
 * in `argument`. Its standard input is empty. What it returns is the outcome's `reply`. */
typedef GVariant *child_function(GVariant *argument, struct hwloc_topology *topology);

typedef enum child_ending {
    CHILD_EXITED,    /* `code` is its exit code */
    CHILD_SIGNALLED, /* `code` is the signal */
    CHILD_TIMED_OUT,
} child_ending;

typedef struct child_outcome {
    child_ending ending;
    int code;
    double seconds;
    double cpu_seconds;     /* of all its processes */
    int64_t peak_rss_bytes; /* of the largest */
    /* Valid until the next call. */
    GVariant *reply;         /* NULL unless the function returned one */
    const char *result_line; /* the last on stdout that starts with "heist:"; or "" */
    const char *complaint;   /* the end of its stderr, on one line; or "" */
} child_outcome;

/* Call it before the harness grows or opens files. With `show_output`, what children print is
 * copied to stderr. Until it is stopped, Ctrl-C and SIGTERM make launcher_call fail. */
launcher *launcher_start(bool show_output, GError **error);
void launcher_stop(launcher *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(launcher, launcher_stop)

/* Calls `function` in a fresh process and waits for it. Consumes a floating `argument`. False if
 * no process could be made or the harness was interrupted; the child's faults are outcomes. */
bool launcher_call(launcher *self, child_function *function, GVariant *argument, double timeout,
                   child_outcome *outcome, GError **error);

/* For a harness inside a batch job that was given `cpus`: `max` is no more than that, a child that
 * dies with the job is an interruption and no crash, and a call that was suspended is repeated. */
void launcher_enter_job(launcher *self, unsigned cpus);

/* What `max` means. */
unsigned launcher_usable_cores(const launcher *self);

/* The CPU time of all children so far. */
double launcher_cpu_seconds(const launcher *self);

/* The signal that asked the harness to stop, or 0. */
int launcher_interruption(void);

/* For a child that did not end as it should: the row's status, and a message to free. */
run_status child_fault(const child_outcome *outcome, double timeout, char **message);

#endif
