#include "workloads/catalog.h"
#include "workloads/support/flow.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct limited {
    heist_trial *trial;
    heist_rate_queue *queue;
    int64_t limit;
    heist_time window;
    heist_time taken[]; /* by item */
} limited;

static heist_status create(heist_trial *trial, size_t capacity, void **queue)
{
    limited *run = calloc(1, sizeof *run + ((size_t)trial->size + 1) * sizeof(heist_time));
    if (!run)
        return HEIST_NO_MEMORY;
    *queue = run;
    run->trial = trial;
    run->limit = heist_param_integer(trial, "limit");
    run->window = heist_param_duration(trial, "window");
    return heist_rate_queue_create(&run->queue, capacity, (size_t)run->limit, run->window);
}

static void destroy(void *queue)
{
    limited *run = queue;
    heist_rate_queue_destroy(run->queue);
    free(run);
}

static heist_status put(void *queue, uintptr_t item)
{
    return heist_rate_queue_put(((limited *)queue)->queue, (void *)item);
}

/* A consumer may be delayed after its take, so its own clock cannot prove the window. The
 * queue's stamp can, once it is known to lie within the call. */
static heist_status take(void *queue, void **taken)
{
    limited *run = queue;
    heist_time called = heist_now(), stamp;
    heist_status status = heist_rate_queue_take_stamped(run->queue, taken, &stamp, HEIST_NEVER);
    uintptr_t item = (uintptr_t)*taken;
    if (status != HEIST_OK || item > (uintptr_t)run->trial->size)
        return status;
    if (stamp < called || stamp > heist_now())
        heist_wrong(run->trial, "the stamp of item %" PRIuPTR " lies outside its take", item);
    run->taken[item] = stamp;
    return HEIST_OK;
}

static void close_queue(void *queue)
{
    heist_rate_queue_close(((limited *)queue)->queue);
}

static size_t length(void *queue)
{
    return heist_rate_queue_length(((limited *)queue)->queue);
}

static void finish(void *queue)
{
    const limited *run = queue;
    for (int64_t item = 2; item <= run->trial->size; item++) {
        if (run->taken[item] < run->taken[item - 1])
            heist_wrong(run->trial, "item %" PRId64 " overtook the one before it", item);
        if (item > run->limit && run->taken[item] - run->taken[item - run->limit] < run->window)
            heist_wrong(run->trial, "the window that ends at item %" PRId64 " holds too many",
                        item);
    }
}

static void setup(heist_trial *trial)
{
    static const flow_queue_kind kind = {create,      destroy, put,    take,
                                         close_queue, length,  finish, .keeps_order = true};
    flow_setup(trial, &kind, 1, heist_param_integer(trial, "consumers"));
}

static const heist_param params[] = {
    FLOW_PARAMS,
    FLOW_CONSUMERS_PARAM("1"),
    {"limit", HEIST_PARAM_INTEGER, "100", "the most takes in any window", 1, 0, NULL},
    {"window", HEIST_PARAM_DURATION, "10ms", "the length of the window", 1e-9, 86400, NULL},
    {0},
};

const heist_workload queue_rate_workload = {
    FLOW_HOOKS,
    .name = "queue-rate",
    .summary = "Items taken at no more than a limit in any sliding window",
    .size = 1000,
    .params = params,
    .traits = HEIST_ONLY_WAITS | HEIST_NEVER_FORKS,
    .validate = flow_validate_consumers,
    .setup = setup,
};
