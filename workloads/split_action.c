#include "workloads/catalog.h"
#include "workloads/support/common.h"
#include "workloads/support/tally.h"

typedef struct action {
    heist_group *group;
    tally *leaves;
    int64_t threshold;
} action;

HEIST_VOID_TASK(split, const action *, shared, int64_t, load)
{
    if (load <= shared->threshold) {
        tally_add(heist, shared->leaves, 1);
        return;
    }
    HEIST_GROUP_FORK(shared->group, split, shared, load / 2);
    HEIST_GROUP_FORK(shared->group, split, shared, load - load / 2);
}

static inline void split_plain(int64_t *leaves, int64_t threshold, int64_t load)
{
    if (load <= threshold) {
        ++*leaves;
        return;
    }
    split_plain(leaves, threshold, load / 2);
    split_plain(leaves, threshold, load - load / 2);
}

static void setup(heist_trial *trial)
{
    trial->state = heist_allocate(trial, 1, sizeof(tally));
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    heist_group group;
    heist_group_init(heist, &group);
    action shared = {&group, trial->state, trial->threshold};
    HEIST_CALL(split, &shared, trial->size);
    heist_succeeded(trial, heist_group_wait(heist, &group), "waiting for the group");
    trial->result = (int64_t)tally_take(heist, shared.leaves);
}

static void plain(heist_trial *trial)
{
    int64_t leaves = 0;
    split_plain(&leaves, trial->threshold, trial->size);
    trial->result = leaves;
}

/* A level of the tree has `pieces` loads that differ by at most one. On the first where the
 * smaller ones are leaves, only the larger ones can split again. */
static void expect(heist_trial *trial)
{
    int64_t pieces = 1;
    while (trial->size / pieces > trial->threshold)
        pieces *= 2;
    trial->result = pieces + (trial->size / pieces == trial->threshold ? trial->size % pieces : 0);
}

const heist_workload split_action_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "split-action",
    .summary = "Halve a load down to the threshold, in tasks that join nothing",
    .size = 20000000,
    .max_size = 1000000000000,
    .threshold = 10,
    .traits = HEIST_ANSWER_FOLLOWS_THRESHOLD,
    .setup = setup,
    .run = run,
    .plain = plain,
    .expect = expect,
    .teardown = free_state,
};
