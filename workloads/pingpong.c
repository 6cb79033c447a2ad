#include "workloads/catalog.h"
#include "workloads/support/crew.h"
#include "workloads/support/timings.h"

typedef struct table {
    heist_queue *out, *back;
} table;

static void close_queues(heist_trial *trial)
{
    const table *queues = trial->state;
    heist_queue_close(queues->out);
    heist_queue_close(queues->back);
}

/* Counts the balls that came back as they were sent. */
static int64_t serve(table queues, uintptr_t trips)
{
    int64_t returned = 0;
    for (uintptr_t ball = 1; ball <= trips; ball++) {
        void *reply;
        if (heist_queue_put(queues.out, (void *)ball) != HEIST_OK ||
            heist_queue_take(queues.back, &reply) != HEIST_OK)
            break;
        returned += (uintptr_t)reply == ball;
    }
    heist_queue_close(queues.out);
    return returned;
}

static int64_t play(heist_trial *trial, size_t index)
{
    table queues = *(const table *)trial->state;
    if (index == 0)
        return serve(queues, (uintptr_t)trial->size);
    for (void *ball; heist_queue_take(queues.out, &ball) == HEIST_OK;)
        heist_queue_put(queues.back, ball);
    return 0;
}

static void drive(heist_trial *trial)
{
    table queues = {0};
    trial->state = &queues;
    crew_plan plan = {.kind = CREW_TOGETHER, .count = 2, .work = play, .abandon = close_queues};
    if (heist_succeeded(trial, heist_queue_create(&queues.out, 1), "making a queue") &&
        heist_succeeded(trial, heist_queue_create(&queues.back, 1), "making a queue"))
        trial->result = crew_run(trial, plan);
    heist_queue_destroy(queues.out);
    heist_queue_destroy(queues.back);
    trial->state = NULL;
}

const heist_workload pingpong_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "pingpong",
    .summary = "Round trips of two activities over two queues of capacity 1",
    .size = 50000,
    .traits = HEIST_NEVER_FORKS,
    .drive = drive,
    .finish = timings_report_each,
    .expect = timings_expect_size,
};
