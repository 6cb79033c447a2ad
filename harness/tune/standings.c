#include "tune/standings.h"

#include "stats/interval.h"
#include "stats/order.h"

#include <math.h>

/* The noise that is assumed until runs show otherwise, and how many runs that is worth. */
static const double assumed_noise = 0.05, assumed_weight = 2;
static const double least_noise = 0.003;
/* The median size of a standard normal value. */
static const double normal_quartile = 0.6745;
/* A run further than this many deviations from its setting's median counts as that far. */
static const double outlier_deviations = 2;
static const double least_drift_deviations = 2;

typedef struct record {
    GArray *times; /* double, sorted */
    double level;
} record;

struct standings {
    record *records;
    size_t count;
    GArray *scatter; /* double: samples of the noise's size */
    double noise;    /* the standard deviation of one run, taken to be the same for all settings */
    double drift;    /* of the latest round, against the first */
};

standings *standings_new(size_t settings)
{
    standings *self = g_new(standings, 1);
    *self = (standings){g_new0(record, settings), settings,
                        g_array_new(FALSE, FALSE, sizeof(double)), assumed_noise, 0};
    for (size_t i = 0; i < settings; i++)
        self->records[i].times = g_array_new(FALSE, FALSE, sizeof(double));
    return self;
}

void standings_free(standings *self)
{
    for (size_t i = 0; i < self->count; i++)
        g_array_unref(self->records[i].times);
    g_array_unref(self->scatter);
    g_free(self->records);
    g_free(self);
}

static void update_noise(standings *self)
{
    double seen = self->scatter->len;
    if (seen == 0)
        return;
    double noise =
        median_of(&g_array_index(self->scatter, double, 0), self->scatter->len) / normal_quartile;
    self->noise =
        MAX((seen * noise + assumed_weight * assumed_noise) / (seen + assumed_weight), least_noise);
}

/* What all runs of a round depart from their settings' levels is drift; what they differ in from
 * one run to the next is noise. The last drift has a vote, so that one outlier cannot set it. */
static void learn_drift_and_noise(standings *self, const GArray *round)
{
    g_autofree double *departures = g_new(double, round->len + 1);
    size_t count = 0;
    double last_variance = 0;
    for (unsigned i = 0; i < round->len; i++) {
        const timed_run *run = &g_array_index(round, timed_run, i);
        const record *known = &self->records[run->setting];
        if (known->times->len == 0)
            continue;
        double variance = 1 + 1.0 / known->times->len;
        departures[count] = log(run->seconds) - known->level;
        if (count > 0) {
            double step =
                fabs(departures[count] - departures[count - 1]) / sqrt(variance + last_variance);
            g_array_append_val(self->scatter, step);
        }
        last_variance = variance;
        count++;
    }
    update_noise(self);
    departures[count] = self->drift;
    double drift = median_of(departures, count + 1);
    /* Those who stay in the race were lucky so far, which looks like a small drift. */
    self->drift = fabs(drift) > least_drift_deviations * self->noise ? drift : 0;
}

/* Nearly as sharp as a mean, and as sturdy as a median. Of two middle runs the faster is the
 * centre, since disturbances only slow a run. */
static double level_of(const GArray *times, double noise)
{
    double centre = g_array_index(times, double, (times->len - 1) / 2);
    double reach = outlier_deviations * noise, sum = 0;
    for (unsigned i = 0; i < times->len; i++)
        sum += CLAMP(g_array_index(times, double, i), centre - reach, centre + reach);
    return sum / times->len;
}

void standings_add_round(standings *self, const GArray *round)
{
    learn_drift_and_noise(self, round);
    for (unsigned i = 0; i < round->len; i++) {
        const timed_run *run = &g_array_index(round, timed_run, i);
        record *known = &self->records[run->setting];
        double time = log(run->seconds) - self->drift;
        g_array_append_val(known->times, time);
        sort_values(&g_array_index(known->times, double, 0), known->times->len);
        known->level = level_of(known->times, self->noise);
    }
}

unsigned standings_runs(const standings *self, size_t setting)
{
    return self->records[setting].times->len;
}

double standings_level(const standings *self, size_t setting)
{
    return self->records[setting].level;
}

double standings_error(const standings *self, size_t setting)
{
    return self->noise / sqrt(standings_runs(self, setting));
}
