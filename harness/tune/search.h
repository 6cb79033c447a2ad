/* The search for the fastest of some settings. It starts no process and reads no clock: it asks
 * its caller for each run, so it can be simulated. */
#ifndef HARNESS_TUNE_SEARCH_H
#define HARNESS_TUNE_SEARCH_H

#include "stats/interval.h"

#define NO_SETTING SIZE_MAX

/* Where a setting lies in the grid: the ranks of its values. */
typedef struct grid_place {
    unsigned scheduler, threads, threshold;
} grid_place;

typedef enum probe_end {
    PROBE_TIMED,
    PROBE_CUT_OFF, /* at the limit that the search gave */
    PROBE_FAILED,
} probe_end;

/* What one run gave. All but `end` is for PROBE_TIMED. */
typedef struct probe {
    probe_end end;
    double seconds;
    double duration; /* of the whole run, with its set-up: what a limit applies to */
    /* Where nothing tells the right answer, each different one has a number. They count up from 0
     * in the order first seen, and the most common one is taken to be right. */
    unsigned answer;
} probe;

/* Defined by the caller. */
typedef struct prober prober;

/* Runs a setting for at most `limit` seconds, which may be INFINITY. False ends the search. */
typedef bool probe_function(prober *context, size_t setting, unsigned round, double limit,
                            probe *result, GError **error);

typedef struct search_task {
    const grid_place *places;
    size_t count;
    /* The default. It is `count` if it is none of the settings: it then runs only for the gain. */
    size_t preset;
    unsigned sweep_rounds; /* of the full sweep that the search stands in for */
    probe_function *run;
    prober *context;
    GRand *random;
} search_task;

typedef enum fate {
    FATE_SLOWER,
    FATE_TIED,    /* the choice, and those that cannot be told from it */
    FATE_CUT_OFF, /* in all of its runs */
    FATE_FAILED,
    FATE_OUTVOTED, /* it gave another answer than most */
} fate;

typedef struct search_result {
    size_t choice; /* NO_SETTING if none works */
    fate *fates;   /* of each setting */
    /* From rounds that were run after the choice was made, so that its luck is not in them. The
     * default's are NAN if it failed or was cut off. */
    interval seconds, preset_seconds;
    bool preset_cut_off;
    interval gain; /* the default's time over the choice's */
    unsigned final_rounds;
    size_t runs;
} search_result;

/* The runs that a search may take: a quarter of the sweep's, unless that is too few for any search.
 * It takes more only to replace a choice that fails, or while no run at all has ended in time. */
size_t search_budget(size_t settings, unsigned sweep_rounds);

bool search_run(const search_task *task, search_result *result, GError **error);

void search_result_clear(search_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search_result, search_result_clear)

#endif
