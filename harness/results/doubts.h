/* What makes timings doubtful. More threads than cores is seen by the summary, cell by cell. */
#ifndef HARNESS_RESULTS_DOUBTS_H
#define HARNESS_RESULTS_DOUBTS_H

#include <glib.h>

typedef struct conditions {
    double load_average; /* over the minute before the sweep */
    double other_load;   /* cores that other programs kept busy during it, of those it may use */
    double stolen_share; /* of those cores' time, taken by the hypervisor */
    char governor[32];   /* of CPU frequency; "" if there is none */
} conditions;

typedef struct conditions_watch {
    double load_average, wall_seconds, busy_seconds, stolen_seconds, total_seconds;
} conditions_watch;

/* Call before the first run. */
conditions_watch conditions_start(void);

/* The conditions since then; may be called again and again. `own_cpu_seconds` is all the CPU time
 * that the runs' processes used meanwhile (wait4's figure, with set-up and warm-up). */
conditions conditions_since(const conditions_watch *watch, double own_cpu_seconds);

/* Keeps the worse of each figure in `into`. */
void conditions_merge(conditions *into, const conditions *other);

/* Appends a sentence for each doubt to an array that owns its strings. */
void conditions_doubts(const conditions *seen, unsigned hardware_threads, GPtrArray *sentences);

#endif
