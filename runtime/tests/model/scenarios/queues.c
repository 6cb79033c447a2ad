/* The blocking queue, and the monitor under the other three. An item points to a plain int. */
#include "scenarios/scenario.h"

enum {
    ITEMS = 4,
    ROOMY = 64 /* a capacity at which waiters also doze */
};

typedef struct line {
    heist_queue *queue;
    heist_deque *deque;
    heist_delay_queue *delayed;
    size_t capacity;
    int items[ITEMS]; /* 1 once put, 2 once taken */
    int farewell;     /* written before the close */
} line;

static line *opened(line *l, size_t capacity)
{
    l->capacity = capacity;
    CHECK_OK(heist_queue_create(&l->queue, capacity));
    return l;
}

static void put_two(line *l, int *items)
{
    items[0] = items[1] = 1;
    void *batch[] = {&items[0], &items[1]};
    if (by_chance()) {
        CHECK_OK(heist_queue_put_batch(l->queue, batch, 2, NULL, HEIST_NEVER));
        return;
    }
    for (int i = 0; i < 2; i++)
        while (heist_queue_put_until(l->queue, batch[i], soon_or_never()) != HEIST_OK)
            ;
}

static void put_first_two(void *arg)
{
    put_two(arg, ((line *)arg)->items);
}

static void put_last_two(void *arg)
{
    put_two(arg, ((line *)arg)->items + 2);
}

static void take_all_in_order(void *arg)
{
    line *l = arg;
    for (size_t taken = 0, done; taken < ITEMS; taken += done) {
        void *batch[2];
        if (heist_queue_take_batch(l->queue, batch, 1 + by_chance(), &done, soon_or_never()))
            done = 0;
        for (size_t i = 0; i < done; i++) {
            int *item = batch[i];
            CHECK((*item)++ == 1 && ((item - l->items) % 2 == 0 || item[-1] == 2));
        }
    }
    heist_queue_destroy(l->queue); /* while the last put may still be returning */
}

SCENARIO(queue_keeps_each_putters_order)
{
    line l = {.queue = NULL};
    side_by_side(take_all_in_order, put_first_two, put_last_two, opened(&l, 1 + model_choose(3)));
}

static void put_and_close(void *arg)
{
    line *l = arg;
    put_first_two(l);
    put_last_two(l);
    l->farewell = 1;
    heist_queue_close(l->queue);
}

static void take_until_closed(void *arg)
{
    line *l = arg;
    void *item;
    for (heist_status status;
         (status = heist_queue_take_until(l->queue, &item, soon_or_never())) != HEIST_CLOSED;)
        CHECK(status == HEIST_TIMED_OUT || (*(int *)item)++ == 1);
    CHECK(l->farewell);
}

SCENARIO(queue_drains_after_close)
{
    line l = {.queue = NULL};
    side_by_side(put_and_close, take_until_closed, take_until_closed, opened(&l, 1 + by_chance()));
    for (int i = 0; i < ITEMS; i++)
        CHECK(l.items[i] == 2);
    heist_queue_destroy(l.queue);
}

static void take_one(void *arg)
{
    void *item;
    CHECK_OK(heist_queue_take(((line *)arg)->queue, &item));
}

static void put_one(void *arg)
{
    CHECK_OK(heist_queue_put(((line *)arg)->queue, NULL));
}

static void put_one_twice(void *arg)
{
    put_one(arg);
    put_one(arg);
}

static void take_one_twice(void *arg)
{
    take_one(arg);
    take_one(arg);
}

/* No time-out and no close covers for a lost wake-up here. */
SCENARIO(queue_wakes_every_waiter)
{
    line l = {.queue = NULL};
    static void *const nothings[ROOMY];
    opened(&l, model_choose(4) ? 1 + by_chance() : ROOMY);
    bool full = by_chance();
    CHECK_OK(heist_queue_put_batch(l.queue, nothings, full ? l.capacity : 0, NULL, HEIST_NEVER));
    if (by_chance())
        side_by_side(put_one, take_one, NULL, &l);
    else if (full)
        side_by_side(take_one_twice, put_one, put_one, &l);
    else
        side_by_side(put_one_twice, take_one, take_one, &l);
    heist_queue_destroy(l.queue);
}

static void count_while_holding_the_slot(void *arg)
{
    put_one(arg);
    ((line *)arg)->items[0]++;
    take_one(arg);
}

/* A take happens before the put that reuses its slot. The checker never lets a load see a later
 * store, so it would miss the damage itself; a queue of one that serves as a lock shows the order.
 */
SCENARIO(queue_hands_slots_back)
{
    line l = {.queue = NULL};
    side_by_side(count_while_holding_the_slot, count_while_holding_the_slot,
                 count_while_holding_the_slot, opened(&l, 1));
    heist_queue_destroy(l.queue);
}

static void measure(void *arg)
{
    line *l = arg;
    for (int i = 0; i < 3; i++)
        CHECK(heist_queue_length(l->queue) <= l->capacity);
}

SCENARIO(queue_length_is_within_capacity)
{
    line l = {.queue = NULL};
    side_by_side(measure, put_one_twice, take_one_twice, opened(&l, 1));
    heist_queue_destroy(l.queue);
}

static void put_until_closed(void *arg)
{
    line *l = arg;
    while (heist_queue_put(l->queue, NULL) == HEIST_OK)
        ;
    CHECK(l->farewell);
}

static void bid_farewell(void *arg)
{
    ((line *)arg)->farewell = 1;
    heist_queue_close(((line *)arg)->queue);
}

SCENARIO(queue_close_releases_putters)
{
    line l = {.queue = NULL};
    side_by_side(put_until_closed, bid_farewell, NULL, opened(&l, 2));
    heist_queue_destroy(l.queue);
}

static void fill_deque(void *arg)
{
    line *l = arg;
    for (int i = 0; i < 2; i++) {
        l->items[i] = 1;
        CHECK_OK(heist_deque_put(l->deque, HEIST_BACK, &l->items[i]));
    }
}

static void take_one_from_deque(void *arg)
{
    void *item;
    while (heist_deque_take_until(((line *)arg)->deque, HEIST_FRONT, &item, soon_or_never()))
        ;
    CHECK((*(int *)item)++ == 1);
}

SCENARIO(monitor_passes_wake_ups_on)
{
    line l = {.deque = NULL};
    CHECK_OK(heist_deque_create(&l.deque, 1 + by_chance()));
    side_by_side(fill_deque, take_one_from_deque, take_one_from_deque, &l);
    heist_deque_destroy(l.deque);
}

/* An item is its own due time. The second may be due before the one that is being watched. */
static void put_two_delayed(void *arg)
{
    for (int i = 0; i < 2; i++) {
        heist_time due = heist_after(model_choose(1000) * HEIST_MICROSECOND);
        CHECK_OK(heist_delay_queue_put(((line *)arg)->delayed, (void *)due, due, NULL));
    }
}

static void take_one_when_due(void *arg)
{
    void *item;
    while (heist_delay_queue_take_until(((line *)arg)->delayed, &item, soon_or_never()))
        ;
    CHECK(heist_now() >= (heist_time)item);
}

SCENARIO(monitor_hands_the_clock_on)
{
    line l = {.delayed = NULL};
    CHECK_OK(heist_delay_queue_create(&l.delayed, 1 + by_chance()));
    side_by_side(put_two_delayed, take_one_when_due, take_one_when_due, &l);
    heist_delay_queue_destroy(l.delayed);
}
