#include "profile/measure/costs.h"

#include "profile/measure/probes.h"
#include "profile/measure/session.h"
#include "stats/interval.h"
#include "stats/order.h"

#include <heist/heist.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#define COSTS_TYPE "(dddddd)"
#define TIMEOUT_SECONDS 120

enum {
    SAMPLES = 21,
    TREE_FORKS = 16383,
    STOLEN_FORKS = 500,
};

/* Forks that their parent leaves to the other worker. */
typedef struct handover {
    int forks;
    _Atomic(int) begun;
    heist_time start, forked, first, last;
} handover;

HEIST_VOID_TASK(arrive, handover *, state)
{
    int earlier = atomic_load_explicit(&state->begun, memory_order_relaxed);
    if (earlier == 0)
        state->first = heist_now();
    if (earlier == state->forks - 1)
        state->last = heist_now();
    atomic_store_explicit(&state->begun, earlier + 1, memory_order_relaxed);
}

static int64_t hand_over(heist_ctx *heist, void *arg)
{
    handover *state = arg;
    heist_group group;
    heist_group_init(heist, &group);
    /* The other worker falls asleep meanwhile. */
    for (heist_time until = heist_after(300 * HEIST_MICROSECOND); heist_now() < until;)
        continue;
    state->start = heist_now();
    for (int i = 0; i < state->forks; i++)
        HEIST_GROUP_FORK(&group, arrive, state);
    state->forked = heist_now();
    while (atomic_load_explicit(&state->begun, memory_order_relaxed) < state->forks)
        sched_yield();
    return heist_group_wait(heist, &group);
}

static heist_pool *new_pool(heist_scheduler scheduler, unsigned workers,
                            struct hwloc_topology *topology)
{
    /* Pinned, so that two workers are on two processors from the start. */
    const heist_pool_options options = {
        .scheduler = scheduler, .workers = workers, .pin = workers > 1, .topology = topology};
    heist_pool *pool = NULL;
    heist_status status = heist_pool_create(&pool, &options);
    if (status != HEIST_OK) {
        g_printerr("starting a pool: %s", heist_status_text(status));
        _Exit(EXIT_FAILURE);
    }
    return pool;
}

static double fork_cost(heist_pool *pool)
{
    double samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = probe_tree(pool, TREE_FORKS);
    heist_pool_destroy(pool);
    return median_of(samples, SAMPLES);
}

/* Other programs only ever delay a handover, and on a busy machine most of them. */
static double lower_quartile(double *samples)
{
    sort_values(samples, SAMPLES);
    return samples[SAMPLES / 4];
}

static void handover_costs(heist_pool *pool, machine_costs *costs)
{
    double steals[SAMPLES], calls[SAMPLES], wakes[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        handover one = {.forks = 1}, many = {.forks = STOLEN_FORKS};
        heist_invoke(pool, hand_over, &one, NULL);
        heist_invoke(pool, hand_over, &many, NULL);
        calls[i] = (double)(one.forked - one.start) / (double)HEIST_SECOND;
        wakes[i] = (double)(one.first - one.start) / (double)HEIST_SECOND;
        steals[i] = (double)(many.last - many.first) / (double)HEIST_SECOND / (STOLEN_FORKS - 1);
    }
    heist_pool_destroy(pool);
    costs->steal = lower_quartile(steals);
    costs->wake_call = lower_quartile(calls);
    costs->wake = lower_quartile(wakes);
}

static GVariant *measure(GVariant *argument G_GNUC_UNUSED, struct hwloc_topology *topology)
{
    machine_costs costs = {.fork = fork_cost(new_pool(HEIST_STEALING_EAGER, 1, topology))};
    costs.shared_fork = fork_cost(new_pool(HEIST_SHARED, 1, topology));
    costs.contended_fork = fork_cost(new_pool(HEIST_SHARED, 2, topology));
    handover_costs(new_pool(HEIST_STEALING_EAGER, 2, topology), &costs);
    return g_variant_new(COSTS_TYPE, costs.fork, costs.shared_fork, costs.contended_fork,
                         costs.steal, costs.wake_call, costs.wake);
}

bool costs_measure(launcher *processes, machine_costs *costs, GError **error)
{
    child_outcome outcome;
    if (!launcher_call(processes, measure, g_variant_new("()"), TIMEOUT_SECONDS, &outcome, error))
        return false;
    GVariant *reply = session_reply(&outcome, TIMEOUT_SECONDS, COSTS_TYPE, error);
    if (reply)
        g_variant_get(reply, COSTS_TYPE, &costs->fork, &costs->shared_fork, &costs->contended_fork,
                      &costs->steal, &costs->wake_call, &costs->wake);
    return reply != NULL;
}
