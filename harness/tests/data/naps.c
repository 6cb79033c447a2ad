/* A plug-in whose tasks sleep instead of computing, so that many workers can be tried on few cores.
 * Try: heist profile naps.c --threads 8,64 --set shape=phases */
#include <heist/workload.h>

typedef struct plan {
    heist_trial *trial;
    heist_time nap;
    bool ramp;
} plan;

HEIST_TASK(int64_t, halve, const plan *, naps, int64_t, first, int64_t, count)
{
    if (count <= 1) {
        heist_time length = naps->ramp ? naps->nap * 2 * first / naps->trial->size : naps->nap;
        heist_succeeded(naps->trial, heist_sleep(length * count), "sleeping");
        return count;
    }
    HEIST_FORK(lower, halve, naps, first, count / 2);
    int64_t upper = HEIST_CALL(halve, naps, first + count / 2, count - count / 2);
    return HEIST_JOIN(lower) + upper;
}

static int64_t flat(heist_ctx *heist, const plan *naps, int64_t count)
{
    heist_group group;
    heist_group_init(heist, &group);
    for (int64_t i = 0; i < count; i++)
        HEIST_GROUP_FORK(&group, halve, naps, i, 1);
    return heist_group_wait(heist, &group) == HEIST_OK ? count : 0;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    plan naps = {trial, heist_param_duration(trial, "nap"), heist_param_is(trial, "shape", "ramp")};
    if (heist_param_is(trial, "shape", "flat")) {
        trial->result = flat(heist, &naps, trial->size);
        return;
    }
    int64_t phases = heist_param_is(trial, "shape", "phases") ? 4 : 1;
    for (int64_t phase = 0; phase < phases; phase++)
        trial->result += HEIST_CALL(halve, &naps, 0, (trial->size + phase) / phases);
}

static void expect(heist_trial *trial)
{
    trial->result = trial->size;
}

static const heist_param params[] = {
    {"nap", HEIST_PARAM_DURATION, "10ms", "how long a leaf sleeps, on average", 0, 60, NULL},
    {"shape", HEIST_PARAM_CHOICE, "tree",
     "one tree, a flat loop, a tree of ever longer naps, or four trees in turn", 0, 0,
     "tree flat ramp phases"},
    {0},
};

HEIST_PLUGIN = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "naps",
    .summary = "Fork size leaves that each sleep",
    .size = 100,
    .max_size = 1000000,
    .params = params,
    .traits = HEIST_ONLY_WAITS,
    .run = run,
    .expect = expect,
};
