/* The search of `heist tune`, on made-up curves whose minimum is known. */
#include "tests/support/simulated.h"
#include "tune/search.h"

enum {
    MOST_SETTINGS = 600,
    SWEEP_ROUNDS = 10,
    TRIALS = 200,
};

typedef struct scene {
    const char *name;
    unsigned schedulers, threads, thresholds; /* threads double, and thresholds grow fourfold */
    enum {
        FORK_JOIN, /* a cost for each fork, idle workers, contention: a plateau between walls */
        NOTCH,     /* one setting, and 12% more for each step away from it */
        SCATTERED, /* no order at all */
        FLAT,
    } shape;
    double noise, outliers, drift; /* an outlier takes 1.5 to 3 times as long */
    double least_hits;
} scene;

struct prober {
    const scene *world;
    GRand *random;
    size_t count;
    grid_place places[MOST_SETTINGS];
    double truth[MOST_SETTINGS + 1];
    unsigned runs[MOST_SETTINGS + 1];
    unsigned fails_at[MOST_SETTINGS + 1]; /* in this one of its runs */
    unsigned answers[MOST_SETTINGS + 1];
    size_t best, total_runs;
    unsigned round;
    double pace, spent;
};

static double draw(prober *self, size_t setting, unsigned round)
{
    if (round != self->round)
        self->pace = exp(self->world->drift * random_normal(self->random));
    self->round = round;
    bool outlier = g_rand_double(self->random) < self->world->outliers;
    return self->truth[setting] * self->pace *
           exp(self->world->noise * random_normal(self->random)) *
           (outlier ? g_rand_double_range(self->random, 1.5, 3) : 1);
}

static bool simulate(prober *self, size_t setting, unsigned round, double limit, probe *result,
                     GError **error G_GNUC_UNUSED)
{
    double seconds = draw(self, setting, round);
    *result = (probe){PROBE_TIMED, seconds, seconds, self->answers[setting]};
    self->total_runs++;
    self->spent += MIN(seconds, limit);
    if (++self->runs[setting] == self->fails_at[setting])
        result->end = PROBE_FAILED;
    else if (seconds > limit)
        *result = (probe){.end = PROBE_CUT_OFF};
    return true;
}

static double fork_join_seconds(const scene *world, grid_place at, double contention)
{
    double threads = pow(2, at.threads), piece = pow(4, at.threshold);
    double pieces = pow(4, world->thresholds - 1) / piece;
    double fork_cost = 5 * pow(4, at.scheduler);
    return (1 + fork_cost / piece) * (1 / MIN(threads, pieces) + 0.5 / pieces) *
           (1 + contention * threads * threads) * (1 + 0.03 * at.scheduler);
}

/* The best setting takes 0.1 s. */
static void lay_out(prober *self, const scene *world, GRand *random)
{
    *self = (prober){.world = world, .random = random};
    self->count = (size_t)world->schedulers * world->threads * world->thresholds;
    for (unsigned i = 0; i < self->count; i++)
        self->places[i] =
            (grid_place){i / world->thresholds / world->threads,
                         i / world->thresholds % world->threads, i % world->thresholds};
    grid_place notch = self->places[g_rand_int_range(random, 0, (int)self->count)];
    double contention = pow(10, g_rand_double_range(random, -6, -2));
    for (size_t i = 0; i < self->count; i++) {
        grid_place at = self->places[i];
        double steps = (at.scheduler != notch.scheduler) +
                       fabs((double)at.threads - notch.threads) +
                       fabs((double)at.threshold - notch.threshold);
        self->truth[i] = world->shape == FORK_JOIN   ? fork_join_seconds(world, at, contention)
                         : world->shape == NOTCH     ? pow(1.12, steps)
                         : world->shape == SCATTERED ? g_rand_double_range(random, 1, 3)
                                                     : 1;
        if (self->truth[i] < self->truth[self->best])
            self->best = i;
    }
    double scale = 0.1 / self->truth[self->best];
    for (size_t i = 0; i < self->count; i++)
        self->truth[i] *= scale;
}

static void search_in(prober *self, size_t preset, search_result *found)
{
    const search_task task = {
        self->places, self->count, preset, SWEEP_ROUNDS, simulate, self, self->random,
    };
    assert_true(search_run(&task, found, NULL));
    assert_int_equal(found->runs, self->total_runs);
}

static void check_scene(const scene *world, GRand *random)
{
    unsigned hits = 0, best_tied = 0;
    double runs = 0;
    prober self;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        lay_out(&self, world, random);
        g_auto(search_result) found = {0};
        search_in(&self, (size_t)g_rand_int_range(random, 0, (int)self.count), &found);
        assert_true(found.runs <= self.count * SWEEP_ROUNDS / 4);
        assert_int_equal(found.fates[found.choice], FATE_TIED);
        hits += self.truth[found.choice] <= 1.05 * self.truth[self.best];
        best_tied += found.fates[self.best] == FATE_TIED;
        runs += (double)found.runs / (double)(self.count * SWEEP_ROUNDS);
    }
    print_message(
        "%-34s %3zu settings: within 5%% %5.1f%%, best among ties %5.1f%%, runs %4.1f%%\n",
        world->name, self.count, 100.0 * hits / TRIALS, 100.0 * best_tied / TRIALS,
        100 * runs / TRIALS);
    assert_true(hits >= world->least_hits * TRIALS);
    assert_true(best_tied >= 0.8 * TRIALS);
}

static void it_comes_within_5_percent_in_a_quarter_of_the_runs(void **state G_GNUC_UNUSED)
{
    static const scene scenes[] = {
        {"thresholds alone", 1, 1, 12, FORK_JOIN, 0.03, 0.05, 0, 0.93},
        {"2 threads", 4, 2, 10, FORK_JOIN, 0.03, 0.05, 0, 0.95},
        {"256 threads", 4, 9, 14, FORK_JOIN, 0.03, 0.05, 0, 0.95},
        {"256 threads, 10% noise", 4, 9, 14, FORK_JOIN, 0.10, 0.05, 0, 0.92},
        {"256 threads, 20% outliers", 4, 9, 14, FORK_JOIN, 0.03, 0.20, 0, 0.93},
        {"256 threads, 20% drift", 4, 9, 14, FORK_JOIN, 0.03, 0.05, 0.2, 0.95},
        {"a notch in a line", 1, 1, 12, NOTCH, 0.03, 0.05, 0, 0.88},
        {"a notch in a grid", 3, 9, 8, NOTCH, 0.03, 0.05, 0, 0.95},
        {"no order", 4, 4, 8, SCATTERED, 0.03, 0.05, 0, 0.95},
    };
    g_autoptr(GRand) random = seeded_random();
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        check_scene(&scenes[i], random);
}

static void among_equals_the_gain_is_not_the_winners_luck(void **state G_GNUC_UNUSED)
{
    const scene world = {"flat", 4, 3, 8, FLAT, 0.1, 0, 0, 0};
    g_autoptr(GRand) random = seeded_random();
    double sum_of_logs = 0, tied = 0;
    unsigned claims = 0;
    prober self;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        lay_out(&self, &world, random);
        g_auto(search_result) found = {0};
        search_in(&self, 0, &found);
        sum_of_logs += log(found.gain.value);
        claims += found.gain.low > 1;
        for (size_t i = 0; i < self.count; i++)
            tied += found.fates[i] == FATE_TIED;
    }
    tied /= (double)(TRIALS * self.count);
    print_message("mean gain %.3f, false claims %.1f%%, tied %.1f%%\n", exp(sum_of_logs / TRIALS),
                  100.0 * claims / TRIALS, 100 * tied);
    assert_true(fabs(sum_of_logs / TRIALS) < 0.015);
    assert_true(claims <= 0.07 * TRIALS);
    assert_true(tied > 0.85);
}

static const scene calm = {"calm", 1, 1, 20, FLAT, 0.001, 0, 0, 0};

static void a_setting_that_fails_in_any_run_is_not_chosen(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = seeded_random();
    for (unsigned run = 1; run <= 5; run++) {
        prober self;
        lay_out(&self, &calm, random);
        self.truth[3] = 0.05;
        self.truth[9] = 0.07;
        self.fails_at[3] = run;
        g_auto(search_result) found = {0};
        search_in(&self, 0, &found);
        assert_int_equal(found.choice, 9);
        assert_int_equal(found.fates[3], FATE_FAILED);
        assert_int_equal(self.runs[3], run);
    }
}

static void a_quick_answer_that_few_share_sets_no_pace(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = seeded_random();
    prober self;
    lay_out(&self, &calm, random);
    for (size_t i = 0; i < self.count; i++)
        self.truth[i] = i == 3 ? 0.001 : i == 9 ? 0.7 : 1;
    self.answers[3] = 1;
    g_auto(search_result) found = {0};
    search_in(&self, 0, &found);
    assert_int_equal(found.choice, 9);
    assert_int_equal(found.fates[3], FATE_OUTVOTED);
}

static void hopeless_settings_do_not_eat_the_time(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = seeded_random();
    prober self;
    lay_out(&self, &calm, random);
    self.truth[0] = self.truth[1] = 1e6;
    self.truth[self.count] = 0.2;
    g_auto(search_result) found = {0};
    search_in(&self, self.count, &found);
    assert_true(self.spent < 20);
    assert_int_equal(found.fates[0], FATE_CUT_OFF);
    assert_true(fabs(found.gain.value - 2) < 0.02);
}

static void long_work_is_found_and_a_hopeless_default_is_not_waited_for(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = seeded_random();
    prober self;
    lay_out(&self, &calm, random);
    for (size_t i = 0; i < self.count; i++)
        self.truth[i] = i == 0 ? 1e6 : i == 9 ? 50 : 100;
    g_auto(search_result) found = {0};
    search_in(&self, 0, &found);
    assert_int_equal(found.choice, 9);
    assert_true(found.preset_cut_off && isnan(found.gain.value));
    assert_true(self.spent < 1e4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_within_5_percent_in_a_quarter_of_the_runs),
        cmocka_unit_test(among_equals_the_gain_is_not_the_winners_luck),
        cmocka_unit_test(a_setting_that_fails_in_any_run_is_not_chosen),
        cmocka_unit_test(a_quick_answer_that_few_share_sets_no_pace),
        cmocka_unit_test(hopeless_settings_do_not_eat_the_time),
        cmocka_unit_test(long_work_is_found_and_a_hopeless_default_is_not_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
