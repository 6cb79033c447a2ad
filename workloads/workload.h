/* The interface of a workload, built in or plugged in.
 *
 * Each run has a process of its own, in which the harness calls, in this order:
 *
 *     setup                                  once, before the pool starts
 *     reset, then run, drive or plain        for each warm-up and each timed repetition
 *     finish                                 once, after the last repetition
 *     teardown
 *
 * Only `run`, `drive` and `plain` are timed. `validate` and `expect` are called in other
 * processes, without `setup`. All hooks are optional, but for one of `run` and `drive`.
 * `plain` and `expect` run on a thread with 64 MiB of stack, as much as a task has. */
#ifndef HEIST_WORKLOAD_H
#define HEIST_WORKLOAD_H

#include <heist/heist.h>

#define HEIST_WORKLOAD_VERSION 1

typedef enum heist_param_kind {
    HEIST_PARAM_INTEGER,  /* 1000, 10k, 1e9 */
    HEIST_PARAM_REAL,     /* 0.125 */
    HEIST_PARAM_DURATION, /* 10s, 50ms, 200us, 0 */
    HEIST_PARAM_CHOICE,   /* one of `choices` */
    HEIST_PARAM_TEXT,     /* any one word */
} heist_param_kind;

/* A parameter, set with `--set NAME=VALUE`. */
typedef struct heist_param {
    const char *name;
    heist_param_kind kind;
    const char *preset; /* the default, as a user would write it */
    const char *help;
    double min, max;     /* inclusive; durations in seconds. A `max` of 0 is no upper limit. */
    const char *choices; /* separated by spaces */
} heist_param;

/* One run of one cell. The harness owns it; a workload writes `state` and `result` alone. */
typedef struct heist_trial {
    int64_t size;
    int64_t threshold; /* a piece of at most this many items is not split */
    unsigned threads;
    heist_pool *pool; /* NULL in validate, expect and setup, and under `plain` */
    void *state;      /* the workload's own */
    int64_t result;   /* the answer, unless heist_answer is called; 0 as a repetition begins */
} heist_trial;

typedef enum heist_trait {
    /* The time goes to waiting: one repetition, and no warm-up unless the user asks. */
    HEIST_ONLY_WAITS = 1 << 0,
    /* It never forks, so a default sweep leaves out the schedulers that differ only in that. */
    HEIST_NEVER_FORKS = 1 << 1,
    /* The answer differs with the threshold or the thread count, not with the input alone. */
    HEIST_ANSWER_FOLLOWS_THRESHOLD = 1 << 2,
    HEIST_ANSWER_FOLLOWS_THREADS = 1 << 3,
} heist_trait;

typedef struct heist_workload {
    uint32_t version; /* HEIST_WORKLOAD_VERSION */
    const char *name;
    const char *summary;
    int64_t size;              /* the default; 0 if it has no size */
    int64_t max_size;          /* 0 for no limit */
    int64_t threshold;         /* the default; 0 if it has none */
    const heist_param *params; /* ends at a NULL name; may be NULL */
    unsigned traits;           /* heist_trait bits */

    /* Refuses, with heist_fail, settings that do not go together. Before anything runs. */
    void (*validate)(heist_trial *trial);
    /* Makes the input. */
    void (*setup)(heist_trial *trial);
    /* Restores an input that a repetition used up. */
    void (*reset)(heist_trial *trial);
    /* The work, as a job on the pool. */
    void (*run)(heist_ctx *heist, heist_trial *trial);
    /* In place of `run`: the work, from a thread outside `trial->pool`. */
    void (*drive)(heist_trial *trial);
    /* The same algorithm in ordinary C. */
    void (*plain)(heist_trial *trial);
    /* Gives the answer and metrics, and checks invariants. */
    void (*finish)(heist_trial *trial);
    /* Gives the right answer by another route; a sweep calls it once for each input. Without
     * it, `plain` gives the answer that the schedulers must match. */
    void (*expect)(heist_trial *trial);
    /* Called also after a failure, if `setup` was. */
    void (*teardown)(heist_trial *trial);
} heist_workload;

/* A plug-in defines this: `HEIST_PLUGIN = {.version = HEIST_WORKLOAD_VERSION, ...};` */
HEIST_API const heist_workload heist_plugin;
#define HEIST_PLUGIN const heist_workload heist_plugin

/* A parameter's value. Asking for one that was not declared, or as another kind, fails the run.
 * These look the name up, so a hot loop keeps the value. */
HEIST_API int64_t heist_param_integer(heist_trial *trial, const char *name);
HEIST_API double heist_param_real(heist_trial *trial, const char *name);
HEIST_API heist_time heist_param_duration(heist_trial *trial, const char *name);
HEIST_API const char *heist_param_text(heist_trial *trial, const char *name); /* or a choice */
HEIST_API bool heist_param_is(heist_trial *trial, const char *name, const char *choice);

#define HEIST_PRINTF_ __attribute__((format(printf, 2, 3)))

/* Sets the answer, as one line of text. */
HEIST_API void heist_answer(heist_trial *trial, const char *format, ...) HEIST_PRINTF_;

/* Stores a figure with the run. `name` is lower case with underscores, and ends in its unit:
 * `latency_p99_seconds`, `items_per_second`, `bytes_each`. A value that is not finite is left
 * out. */
HEIST_API void heist_metric(heist_trial *trial, const char *name, double value);

/* The time of the last repetition, for rates. For `finish`. */
HEIST_API double heist_trial_seconds(const heist_trial *trial);

/* Makes the run `failed`: it could not be done. The first message stands. From any thread. */
HEIST_API void heist_fail(heist_trial *trial, const char *format, ...) HEIST_PRINTF_;

/* Makes the run `wrong`: it broke an invariant. The first message stands. From any thread. */
HEIST_API void heist_wrong(heist_trial *trial, const char *format, ...) HEIST_PRINTF_;

/* True if `status` is HEIST_OK; otherwise fails the run with "`doing`: what went wrong". */
HEIST_API bool heist_succeeded(heist_trial *trial, heist_status status, const char *doing);

/* As calloc, for the caller to free; but without the memory it also fails the run. */
HEIST_API void *heist_allocate(heist_trial *trial, int64_t count, size_t size);

#endif
