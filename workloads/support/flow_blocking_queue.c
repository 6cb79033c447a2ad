#include "workloads/support/flow.h"

static heist_status create(heist_trial *trial, size_t capacity, void **queue)
{
    (void)trial;
    heist_queue *made;
    heist_status status = heist_queue_create(&made, capacity);
    *queue = made;
    return status;
}

static void destroy(void *queue)
{
    heist_queue_destroy(queue);
}

static heist_status put(void *queue, uintptr_t item)
{
    return heist_queue_put(queue, (void *)item);
}

static heist_status take(void *queue, void **item)
{
    return heist_queue_take(queue, item);
}

static void close_queue(void *queue)
{
    heist_queue_close(queue);
}

static size_t length(void *queue)
{
    return heist_queue_length(queue);
}

const flow_queue_kind flow_blocking_queue = {create,      destroy, put,  take,
                                             close_queue, length,  NULL, .keeps_order = true};
