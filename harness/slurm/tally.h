/* The progress of a sweep's jobs, on stderr: one line that is redrawn on a terminal, otherwise a
 * new one whenever it has changed. */
#ifndef HARNESS_SLURM_TALLY_H
#define HARNESS_SLURM_TALLY_H

#include "slurm/watch.h"

typedef struct tally {
    char *shown; /* the latest line */
    bool on_screen;
} tally;

/* `tasks` holds watched_task *. */
void tally_show(tally *self, const GPtrArray *tasks);

/* Call it before printing anything else. */
void tally_hide(tally *self);

void tally_clear(tally *self);

#endif
