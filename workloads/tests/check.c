#include "workloads/tests/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static heist_trial *made(const heist_workload *workload, const trial_settings *settings)
{
    heist_trial *trial = trial_new(workload, settings);
    assert_non_null(trial);
    return trial;
}

/* Twice, since a warm-up must leave nothing behind that changes the answer. */
static void repeat(heist_trial *trial, heist_pool *pool)
{
    for (int i = 0; i < 2; i++) {
        trial_reset(trial, pool);
        trial_run(trial, pool, 1);
    }
    trial_finish(trial);
}

heist_trial *check_run(const heist_workload *workload, trial_settings settings,
                       heist_scheduler scheduler)
{
    heist_trial *trial = made(workload, &settings);
    trial_setup(trial);
    heist_pool *pool;
    heist_pool_options options = {.scheduler = scheduler, .workers = trial->threads};
    assert_int_equal(heist_pool_create(&pool, &options), HEIST_OK);
    repeat(trial, pool);
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
    return trial;
}

/* Frees the trial. */
static void assert_gave(heist_trial *trial, const char *answer, const char *route,
                        const trial_settings *settings)
{
    if (trial_status_of(trial) != TRIAL_OK || strcmp(trial_answer(trial), answer) != 0)
        fail_msg("%s, %u threads, size %" PRId64 ", threshold %" PRId64 " [%s]: '%s', not '%s' %s",
                 route, trial->threads, trial->size, trial->threshold,
                 settings->params ? settings->params : "", trial_answer(trial), answer,
                 trial_message(trial));
    trial_free(trial);
}

/* A workload that has no `plain` may need its threads, so it goes on `serial` only with one. */
static void check_one_thread(const heist_workload *workload, trial_settings settings,
                             const char *answer)
{
    if (!workload->plain && settings.threads > 1)
        return;
    settings.threads = 1;
    assert_gave(check_run(workload, settings, HEIST_SERIAL), answer, "serial", &settings);
    if (workload->plain) {
        heist_trial *trial = made(workload, &settings);
        trial_setup(trial);
        repeat(trial, NULL);
        assert_gave(trial, answer, "plain", &settings);
    }
}

static void check_threads(const heist_workload *workload, const trial_settings *settings,
                          const char *answer)
{
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++)
        if (scheduler != HEIST_SERIAL)
            assert_gave(check_run(workload, *settings, scheduler), answer,
                        heist_scheduler_name(scheduler), settings);
}

void check_everywhere(const heist_workload *workload, trial_settings settings, const char *answer)
{
    static const unsigned usual[] = {1, 2, 3, 16, 0};
    const unsigned only[] = {settings.threads, 0};
    heist_trial *expected = made(workload, &settings);
    assert_true(trial_expect(expected));
    answer = answer ? answer : trial_answer(expected);
    check_one_thread(workload, settings, answer);
    for (const unsigned *threads = only[0] ? only : usual; *threads; threads++) {
        settings.threads = *threads;
        check_threads(workload, &settings, answer);
    }
    assert_gave(expected, answer, "expect", &settings);
}

void check_refused(const heist_workload *workload, trial_settings settings, const char *cause)
{
    heist_trial *trial = made(workload, &settings);
    if (trial_status_of(trial) != TRIAL_FAILED || !strstr(trial_message(trial), cause))
        fail_msg("'%s' does not say '%s'", trial_message(trial), cause);
    trial_free(trial);
}

double check_metric(heist_trial *trial, const char *name)
{
    size_t count;
    const trial_metric *metrics = trial_metrics(trial, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(metrics[i].name, name) == 0)
            return metrics[i].value;
    fail_msg("no metric %s", name);
    return 0;
}

int64_t check_random(int64_t low, int64_t high)
{
    static bool is_seeded;
    if (!is_seeded) {
        const char *given = getenv("HEIST_TEST_SEED");
        long seed = given ? strtol(given, NULL, 10) : 1;
        print_message("HEIST_TEST_SEED=%ld\n", seed);
        srand48(seed);
        is_seeded = true;
    }
    uint64_t bits = (uint64_t)(uint32_t)mrand48() << 32;
    bits |= (uint32_t)mrand48();
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    return (int64_t)((uint64_t)low + (span ? bits % span : bits));
}
