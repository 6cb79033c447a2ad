/* What a search knows of each setting, from few and noisy runs. Times are kept as logarithms, less
 * the drift of their round, so a gap of 0.05 is about 5%. */
#ifndef HARNESS_TUNE_STANDINGS_H
#define HARNESS_TUNE_STANDINGS_H

#include <glib.h>
#include <stdbool.h>

typedef struct standings standings;

typedef struct timed_run {
    size_t setting;
    double seconds;
} timed_run;

standings *standings_new(size_t settings);
void standings_free(standings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(standings, standings_free)

/* An array of timed_run, in the order run, with each setting at most once. */
void standings_add_round(standings *self, const GArray *round);

unsigned standings_runs(const standings *self, size_t setting);

/* These two are for a setting that has run: its typical time, and the standard error of that. */
double standings_level(const standings *self, size_t setting);
double standings_error(const standings *self, size_t setting);

#endif
