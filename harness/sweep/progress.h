/* Progress on stderr: a bar on a terminal, otherwise a plain line now and then. */
#ifndef HARNESS_SWEEP_PROGRESS_H
#define HARNESS_SWEEP_PROGRESS_H

#include "results/row.h"

typedef struct progress progress;

/* Cells are known by their index, below `cells`. */
progress *progress_new(size_t cells);
void progress_free(progress *self); /* takes the bar away */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(progress, progress_free)

/* Adds runs that are to come. */
void progress_expect(progress *self, size_t cell, unsigned runs);

/* Around each run. */
void progress_begin(progress *self, const cell_key *key, unsigned round);
void progress_end(progress *self, size_t cell);

/* Takes the bar away until the next run, so that something else can be printed. */
void progress_hide(progress *self);

/* For progress of another kind: whether stderr is a terminal, and a line redrawn in place there. */
bool progress_has_terminal(void);
void progress_draw(const char *line);

/* Prints a line on stderr. */
void progress_say(progress *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
