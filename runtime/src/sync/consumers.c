#include <heist/consumers.h>

#include <heist/latch.h>
#include <heist/pool.h>
#include <heist/sleep.h>

#include <stdlib.h>

typedef struct consumer {
    heist_consumers *all;
    heist_future *future;
} consumer;

struct heist_consumers {
    heist_source source;
    heist_handler *handler;
    void *arg;
    heist_latch *gate; /* holds them back until it is known whether all could be started */
    bool complete;     /* written before the gate opens */
    size_t started;
    consumer each[];
};

static heist_status take_from_queue(void *queue, void **item)
{
    return heist_queue_take(queue, item);
}

static heist_status take_from_front(void *deque, void **item)
{
    return heist_deque_take(deque, HEIST_FRONT, item);
}

static heist_status take_from_back(void *deque, void **item)
{
    return heist_deque_take(deque, HEIST_BACK, item);
}

static heist_status take_when_due(void *queue, void **item)
{
    return heist_delay_queue_take(queue, item);
}

static heist_status take_at_rate(void *queue, void **item)
{
    return heist_rate_queue_take(queue, item);
}

heist_source heist_queue_source(heist_queue *queue)
{
    return (heist_source){take_from_queue, queue};
}

heist_source heist_deque_source(heist_deque *deque, heist_end end)
{
    return (heist_source){end == HEIST_FRONT ? take_from_front : take_from_back, deque};
}

heist_source heist_delay_queue_source(heist_delay_queue *queue)
{
    return (heist_source){take_when_due, queue};
}

heist_source heist_rate_queue_source(heist_rate_queue *queue)
{
    return (heist_source){take_at_rate, queue};
}

/* Returns a heist_status. */
static int64_t consume(heist_ctx *heist, void *arg)
{
    const consumer *self = arg;
    const heist_consumers *all = self->all;
    heist_status status = heist_latch_wait(all->gate);
    if (status != HEIST_OK || !all->complete)
        return HEIST_CANCELLED;
    while (!heist_cancelled(heist)) {
        void *item;
        status = all->source.take(all->source.queue, &item);
        if (status != HEIST_OK)
            return status == HEIST_CLOSED ? HEIST_OK : status;
        all->handler(heist, item, (size_t)(self - all->each), all->arg);
    }
    return HEIST_CANCELLED;
}

static heist_status start_each(heist_consumers *all, heist_pool *pool, size_t count,
                               const heist_start_options *options)
{
    for (; all->started < count; all->started++) {
        consumer *next = &all->each[all->started];
        next->all = all;
        heist_status status = heist_start(pool, consume, next, options, &next->future);
        if (status != HEIST_OK)
            return status;
    }
    return HEIST_OK;
}

heist_status heist_consumers_start(heist_pool *pool, heist_source source, size_t count,
                                   heist_handler *handler, void *arg,
                                   const heist_start_options *options, heist_consumers **consumers)
{
    *consumers = NULL;
    if (!source.take || !handler || !count || count > SIZE_MAX / 2 / sizeof(consumer))
        return HEIST_INVALID;
    heist_consumers *all = malloc(sizeof *all + count * sizeof(consumer));
    if (!all)
        return HEIST_NO_MEMORY;
    *all = (heist_consumers){.source = source, .handler = handler, .arg = arg};
    heist_status status = heist_latch_create(&all->gate, 1);
    if (status == HEIST_OK) {
        status = start_each(all, pool, count, options);
        all->complete = status == HEIST_OK;
        heist_latch_count_down(all->gate, 1);
    }
    if (status == HEIST_OK)
        *consumers = all;
    else
        heist_consumers_destroy(all);
    return status;
}

static bool has_ended(heist_future *future)
{
    return heist_future_poll(future, NULL) != HEIST_BUSY;
}

heist_status heist_consumers_wait_until(heist_consumers *consumers, heist_time deadline)
{
    heist_status outcome = HEIST_OK;
    for (size_t i = 0; i < consumers->started; i++) {
        heist_future *future = consumers->each[i].future;
        heist_status waited = heist_future_wait_until(future, NULL, deadline);
        int64_t result;
        heist_status polled = heist_future_poll(future, &result);
        if (polled == HEIST_BUSY)
            return waited;
        if (outcome == HEIST_OK)
            outcome = polled == HEIST_OK ? (heist_status)result : polled;
    }
    return outcome;
}

heist_status heist_consumers_wait(heist_consumers *consumers)
{
    return heist_consumers_wait_until(consumers, HEIST_NEVER);
}

void heist_consumers_destroy(heist_consumers *consumers)
{
    if (!consumers)
        return;
    for (size_t i = 0; i < consumers->started; i++) {
        heist_future *future = consumers->each[i].future;
        /* In a pool that is cancelling, the wait returns before the consumer has. */
        while (heist_future_wait(future, NULL) != HEIST_OK && !has_ended(future))
            heist_yield();
        heist_future_release(future);
    }
    heist_latch_destroy(consumers->gate);
    free(consumers);
}
