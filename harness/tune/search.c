/* Three stages. Every setting runs once. Then ever smaller rounds go to those that may still be
 * the fastest. Last, the choice and the default run against each other afresh. */
#include "tune/search.h"

#include "base/shuffle.h"
#include "tune/standings.h"

#include <math.h>

enum {
    FEWEST_FINAL_ROUNDS = 4, /* that give a ratio its 95% interval */
    FEWEST_SPARE_RUNS = 15,  /* beyond one for each setting */
    SMALLEST_FIELD = 3,
};

/* A run is cut off at this many times the best one's duration, and some more for the system's
 * hiccups. Until there is a best one, the limit starts at `first_limit` and grows by that factor.
 */
static const double cut_off_factor = 4, cut_off_slack = 0.2, first_limit = 2;
/* In standard errors: the gap that makes a clear loser, and the benefit of the doubt. */
static const double clear_gap = 3, benefit = 1;
/* One run alone drops only a setting that took this many times as long as the leader. */
static const double outlier_factor = 2;
/* The final rounds may take as long as the search did, or this many seconds. */
static const double final_patience = 10;

typedef struct entrant {
    fate fate;      /* FATE_CUT_OFF until it has a time, then FATE_SLOWER while it is in the race */
    probe last;     /* its last timed run */
    double promise; /* the lower, the sooner it gets another run */
} entrant;

/* The settings that gave one answer. */
typedef struct camp {
    unsigned votes;
    probe fastest;
} camp;

typedef struct search {
    const search_task *task;
    entrant *entrants; /* one more than the settings, for a default that is none of them */
    standings *known;
    GArray *camps;   /* camp, by answer */
    unsigned answer; /* the most common one */
    unsigned round;
    size_t runs;
    double spent; /* seconds */
} search;

size_t search_budget(size_t settings, unsigned sweep_rounds)
{
    return MAX(settings * sweep_rounds / 4, settings + FEWEST_SPARE_RUNS);
}

static unsigned final_rounds(const search_task *task)
{
    size_t spare = search_budget(task->count, task->sweep_rounds) - task->count;
    return (unsigned)MAX(MIN(spare / 12, task->sweep_rounds), FEWEST_FINAL_ROUNDS);
}

static bool is_out(const entrant *one)
{
    return one->fate == FATE_FAILED || one->fate == FATE_OUTVOTED;
}

static double limit_after(const probe *best)
{
    return cut_off_factor * best->duration + cut_off_slack;
}

static bool run_once(search *self, size_t setting, double limit, probe *result, GError **error)
{
    if (!self->task->run(self->task->context, setting, self->round, limit, result, error))
        return false;
    self->runs++;
    entrant *one = &self->entrants[setting];
    if (result->end == PROBE_FAILED)
        one->fate = FATE_FAILED;
    else if (result->end == PROBE_TIMED)
        *one = (entrant){.fate = FATE_SLOWER, .last = *result};
    self->spent += result->end == PROBE_CUT_OFF ? limit : result->duration;
    return true;
}

static void check_answer(search *self, size_t setting)
{
    entrant *one = &self->entrants[setting];
    if (one->fate == FATE_SLOWER && one->last.answer != self->answer)
        one->fate = FATE_OUTVOTED;
}

/* A run that was cut off counts as that much slower than the best. */
static void note_run(GArray *round, size_t setting, const probe *result, const probe *best)
{
    timed_run run = {setting,
                     result->end == PROBE_TIMED ? result->seconds : cut_off_factor * best->seconds};
    if (result->end != PROBE_FAILED)
        g_array_append_val(round, run);
}

/* Returns the fastest run with the most common answer: a quick wrong one must not set the pace. */
static probe vote(search *self, const probe *result)
{
    g_array_set_size(self->camps, MAX(self->camps->len, result->answer + 1));
    camp *camps = &g_array_index(self->camps, camp, 0), *own = &camps[result->answer];
    if (own->votes++ == 0 || result->seconds < own->fastest.seconds)
        own->fastest = *result;
    if (own->votes > camps[self->answer].votes)
        self->answer = result->answer;
    return camps[self->answer].fastest;
}

/* The default goes first: it is likely to be good, and so to set a short limit. */
static GArray *screening_order(const search_task *task)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < task->count; i++)
        if (i != task->preset)
            g_array_append_val(order, i);
    shuffle_array(order, task->random);
    if (task->preset < task->count)
        g_array_prepend_val(order, task->preset);
    return order;
}

static bool screen(search *self, GError **error)
{
    g_autoptr(GArray) order = screening_order(self->task);
    g_autoptr(GArray) round = g_array_new(FALSE, FALSE, sizeof(timed_run));
    probe best = {.end = PROBE_FAILED};
    double limit = first_limit;
    self->round++;
    for (unsigned i = 0; i < order->len; i++) {
        size_t setting = g_array_index(order, size_t, i);
        probe result;
        if (!run_once(self, setting, limit, &result, error))
            return false;
        if (result.end == PROBE_TIMED) {
            best = vote(self, &result);
            limit = limit_after(&best);
        } else if (result.end == PROBE_CUT_OFF && best.end != PROBE_TIMED) {
            limit *= cut_off_factor;
            g_array_append_val(order, setting);
            continue;
        }
        note_run(round, setting, &result, &best);
    }
    standings_add_round(self->known, round);
    for (size_t i = 0; i < self->task->count; i++)
        check_answer(self, i);
    return true;
}

/* The doubt counts against a setting here, so that one lucky run does not take the lead. */
static size_t find_leader(const search *self)
{
    size_t leader = NO_SETTING;
    double lowest = INFINITY;
    for (size_t i = 0; i < self->task->count; i++) {
        if (self->entrants[i].fate != FATE_SLOWER)
            continue;
        double level = standings_level(self->known, i) + benefit * standings_error(self->known, i);
        if (level < lowest) {
            lowest = level;
            leader = i;
        }
    }
    return leader;
}

static double gap_between(const search *self, size_t setting, size_t leader)
{
    return standings_level(self->known, setting) - standings_level(self->known, leader);
}

static bool is_close(const search *self, size_t setting, size_t leader)
{
    return gap_between(self, setting, leader) <=
           clear_gap *
               hypot(standings_error(self->known, setting), standings_error(self->known, leader));
}

static unsigned distance(unsigned a, unsigned b)
{
    return a > b ? a - b : b - a;
}

static bool are_neighbours(const grid_place *a, const grid_place *b)
{
    return (a->scheduler != b->scheduler) + distance(a->threads, b->threads) +
               distance(a->threshold, b->threshold) ==
           1;
}

/* INFINITY for a clear loser. A single run may have been disturbed, and beside the leader that is
 * likely enough to try again, however slow it was. */
static double promise_of(const search *self, size_t setting, size_t leader)
{
    if (is_out(&self->entrants[setting]))
        return INFINITY;
    if (setting == leader)
        return -INFINITY;
    double gap = gap_between(self, setting, leader), error = standings_error(self->known, setting);
    bool ran_once = standings_runs(self->known, setting) == 1;
    if (ran_once && are_neighbours(&self->task->places[setting], &self->task->places[leader]))
        return MIN(gap, clear_gap * error) - benefit * error;
    bool may_win = is_close(self, setting, leader) || (ran_once && gap < log(outlier_factor));
    return may_win ? gap - benefit * error : INFINITY;
}

static int order_by_promise(gconstpointer a, gconstpointer b, gpointer data)
{
    const entrant *entrants = data;
    double first = entrants[*(const size_t *)a].promise;
    double second = entrants[*(const size_t *)b].promise;
    return (first > second) - (first < second);
}

/* The most promising settings, for a third of the runs that are left. */
static GArray *choose_field(search *self, size_t leader, size_t runs_left)
{
    GArray *field = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < self->task->count; i++) {
        self->entrants[i].promise = promise_of(self, i, leader);
        if (self->entrants[i].promise < INFINITY)
            g_array_append_val(field, i);
    }
    g_array_sort_with_data(field, order_by_promise, self->entrants);
    size_t room = MIN(MAX(runs_left / 3, SMALLEST_FIELD), runs_left);
    g_array_set_size(field, (unsigned)MIN(field->len, room));
    shuffle_array(field, self->task->random);
    return field;
}

static bool run_field(search *self, const GArray *field, probe best, GError **error)
{
    g_autoptr(GArray) round = g_array_new(FALSE, FALSE, sizeof(timed_run));
    self->round++;
    for (unsigned i = 0; i < field->len; i++) {
        size_t setting = g_array_index(field, size_t, i);
        probe result;
        if (!run_once(self, setting, limit_after(&best), &result, error))
            return false;
        check_answer(self, setting);
        note_run(round, setting, &result, &best);
    }
    standings_add_round(self->known, round);
    return true;
}

/* Equals would race for ever, so it also ends when the leader has had twice a sweep's rounds. */
static bool race(search *self, GError **error)
{
    const search_task *task = self->task;
    size_t end = search_budget(task->count, task->sweep_rounds) - (size_t)2 * final_rounds(task);
    for (size_t leader; self->runs < end && (leader = find_leader(self)) != NO_SETTING;) {
        g_autoptr(GArray) field = choose_field(self, leader, end - self->runs);
        if (field->len < 2 || standings_runs(self->known, leader) >= 2 * task->sweep_rounds)
            break;
        if (!run_field(self, field, self->entrants[leader].last, error))
            return false;
    }
    return true;
}

/* The choice or the default, in the final rounds. */
typedef struct finalist {
    size_t setting;
    double limit;
    GArray *samples;
    bool stopped; /* and without samples */
} finalist;

static bool run_final(search *self, finalist *side, GError **error)
{
    probe result;
    side->stopped |= is_out(&self->entrants[side->setting]);
    if (side->stopped)
        return true;
    if (!run_once(self, side->setting, side->limit, &result, error))
        return false;
    check_answer(self, side->setting);
    sample timed = {.seconds = result.seconds, .round = self->round};
    side->stopped = result.end != PROBE_TIMED || is_out(&self->entrants[side->setting]);
    if (side->stopped)
        g_array_set_size(side->samples, 0);
    else
        g_array_append_val(side->samples, timed);
    return true;
}

static bool confirm(search *self, search_result *result, GError **error)
{
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(sample));
    g_autoptr(GArray) preset = g_array_new(FALSE, FALSE, sizeof(sample));
    double patience = MAX(self->spent, final_patience), deadline = self->spent + patience;
    finalist sides[] = {{result->choice, INFINITY, chosen, false},
                        {self->task->preset, patience, preset, false}};
    unsigned count = result->choice == self->task->preset ? 1 : 2;
    while (chosen->len < final_rounds(self->task) && !sides[0].stopped &&
           (self->spent < deadline || sides[1].stopped)) {
        self->round++;
        unsigned first = g_rand_boolean(self->task->random);
        for (unsigned i = first; i < first + count; i++)
            if (!run_final(self, &sides[i % count], error))
                return false;
    }
    result->final_rounds = chosen->len;
    result->seconds = median_interval(chosen);
    result->preset_seconds = count == 1 ? result->seconds : median_interval(preset);
    result->preset_cut_off = sides[1].stopped && !is_out(&self->entrants[sides[1].setting]);
    result->gain = count == 1 ? exactly_one : ratio_interval(preset, chosen, true, ERROR_RATE);
    return true;
}

static void mark_ties(search *self, search_result *result)
{
    size_t preset = self->task->preset, leader = result->choice;
    for (size_t i = 0; i < self->task->count; i++)
        if (self->entrants[i].fate == FATE_SLOWER && is_close(self, i, leader))
            self->entrants[i].fate = FATE_TIED;
    if (preset == self->task->count || preset == leader || !result->gain.enough)
        return;
    /* Of the default, the final rounds know more than the race. */
    self->entrants[preset].fate = result->gain.low > 1 ? FATE_SLOWER : FATE_TIED;
    if (result->gain.high < 1) {
        self->entrants[leader].fate = FATE_SLOWER;
        result->choice = preset;
        result->seconds = result->preset_seconds;
        result->gain = exactly_one;
    }
}

static bool decide(search *self, search_result *result, GError **error)
{
    while ((result->choice = find_leader(self)) != NO_SETTING) {
        if (!confirm(self, result, error))
            return false;
        if (!is_out(&self->entrants[result->choice])) {
            mark_ties(self, result);
            break;
        }
    }
    result->runs = self->runs;
    result->fates = g_new(fate, self->task->count);
    for (size_t i = 0; i < self->task->count; i++)
        result->fates[i] = self->entrants[i].fate;
    return true;
}

bool search_run(const search_task *task, search_result *result, GError **error)
{
    g_autofree entrant *entrants = g_new(entrant, task->count + 1);
    for (size_t i = 0; i <= task->count; i++)
        entrants[i] = (entrant){.fate = FATE_CUT_OFF};
    g_autoptr(standings) known = standings_new(task->count);
    g_autoptr(GArray) camps = g_array_new(FALSE, TRUE, sizeof(camp));
    search self = {.task = task, .entrants = entrants, .known = known, .camps = camps};
    *result = (search_result){.choice = NO_SETTING};
    return screen(&self, error) && race(&self, error) && decide(&self, result, error);
}

void search_result_clear(search_result *result)
{
    g_clear_pointer(&result->fates, g_free);
}
