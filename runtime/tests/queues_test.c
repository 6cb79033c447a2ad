/* The rules that all four kinds of queue share, held against each kind. */
#include "actors.h"

typedef enum kind {
    BLOCKING,
    DEQUE,
    DELAY,
    RATE,
    KIND_COUNT
} kind;

enum {
    ITEMS_EACH = 400,
    MAX_SIDE = MAX_ACTORS / 2
};

/* One of the four is set. */
typedef struct any_queue {
    heist_queue *blocking;
    heist_deque *deque;
    heist_delay_queue *delay;
    heist_rate_queue *rate;
} any_queue;

static heist_status create(any_queue *queue, kind which, size_t capacity)
{
    *queue = (any_queue){0};
    return which == BLOCKING ? heist_queue_create(&queue->blocking, capacity)
           : which == DEQUE  ? heist_deque_create(&queue->deque, capacity)
           : which == DELAY  ? heist_delay_queue_create(&queue->delay, capacity)
                             : heist_rate_queue_create(&queue->rate, capacity, 50, 20000);
}

static void destroy(const any_queue *queue)
{
    heist_queue_destroy(queue->blocking);
    heist_deque_destroy(queue->deque);
    heist_delay_queue_destroy(queue->delay);
    heist_rate_queue_destroy(queue->rate);
}

static void close_queue(const any_queue *queue)
{
    if (queue->blocking)
        heist_queue_close(queue->blocking);
    else if (queue->deque)
        heist_deque_close(queue->deque);
    else if (queue->delay)
        heist_delay_queue_close(queue->delay);
    else
        heist_rate_queue_close(queue->rate);
}

static size_t length(const any_queue *queue)
{
    return queue->blocking ? heist_queue_length(queue->blocking)
           : queue->deque  ? heist_deque_length(queue->deque)
           : queue->delay  ? heist_delay_queue_length(queue->delay)
                           : heist_rate_queue_length(queue->rate);
}

static heist_status put(const any_queue *queue, void *item, heist_time deadline)
{
    return queue->blocking ? heist_queue_put_until(queue->blocking, item, deadline)
           : queue->deque  ? heist_deque_put_until(queue->deque, HEIST_BACK, item, deadline)
           : queue->delay  ? heist_delay_queue_put_until(queue->delay, item, 0, NULL, deadline)
                           : heist_rate_queue_put_until(queue->rate, item, deadline);
}

static heist_status try_put(const any_queue *queue, void *item)
{
    return queue->blocking ? heist_queue_try_put(queue->blocking, item)
           : queue->deque  ? heist_deque_try_put(queue->deque, HEIST_BACK, item)
           : queue->delay  ? heist_delay_queue_try_put(queue->delay, item, 0, NULL)
                           : heist_rate_queue_try_put(queue->rate, item);
}

static heist_status take(const any_queue *queue, void **item, heist_time deadline)
{
    return queue->blocking ? heist_queue_take_until(queue->blocking, item, deadline)
           : queue->deque  ? heist_deque_take_until(queue->deque, HEIST_FRONT, item, deadline)
           : queue->delay  ? heist_delay_queue_take_until(queue->delay, item, deadline)
                           : heist_rate_queue_take_until(queue->rate, item, deadline);
}

static heist_status try_take(const any_queue *queue, void **item)
{
    return queue->blocking ? heist_queue_try_take(queue->blocking, item)
           : queue->deque  ? heist_deque_try_take(queue->deque, HEIST_FRONT, item)
           : queue->delay  ? heist_delay_queue_try_take(queue->delay, item)
                           : heist_rate_queue_try_take(queue->rate, item);
}

static heist_source source_of(const any_queue *queue)
{
    return queue->blocking ? heist_queue_source(queue->blocking)
           : queue->deque  ? heist_deque_source(queue->deque, HEIST_FRONT)
           : queue->delay  ? heist_delay_queue_source(queue->delay)
                           : heist_rate_queue_source(queue->rate);
}

static void fill(const any_queue *queue, size_t count)
{
    for (size_t i = 0; i < count; i++)
        REQUIRE(try_put(queue, ITEM(i)) == HEIST_OK);
}

static void drain(const any_queue *queue, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        void *item;
        REQUIRE(take(queue, &item, HEIST_NEVER) == HEIST_OK && item == ITEM(i));
    }
}

/* Calls `check` on a new queue of each kind, with capacities small and large. */
static void for_each_queue(void (*check)(any_queue *queue, size_t capacity))
{
    static const size_t capacities[] = {1, 2, 3, 64, 100};
    for (kind which = 0; which < KIND_COUNT; which++)
        for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
            any_queue queue;
            REQUIRE(create(&queue, which, capacities[i]) == HEIST_OK);
            check(&queue, capacities[i]);
            destroy(&queue);
        }
}

static void check_capacity(any_queue *queue, size_t capacity)
{
    for (int lap = 0; lap < 3; lap++) {
        fill(queue, capacity);
        assert_int_equal(try_put(queue, NULL), HEIST_FULL);
        assert_int_equal(length(queue), capacity);
        drain(queue, capacity);
        void *item = queue;
        assert_int_equal(try_take(queue, &item), HEIST_EMPTY);
        assert_ptr_equal(item, queue);
    }
}

static void holds_exactly_its_capacity_in_order(void **state)
{
    (void)state;
    for_each_queue(check_capacity);
}

static void a_capacity_of_zero_is_refused(void **state)
{
    (void)state;
    any_queue queue;
    for (kind which = 0; which < KIND_COUNT; which++)
        assert_int_equal(create(&queue, which, 0), HEIST_INVALID);
    assert_int_equal(create(&queue, BLOCKING, HEIST_UNBOUNDED), HEIST_INVALID);
}

static void time_out_taking(void *queue)
{
    void *item;
    REQUIRE_TIMES_OUT(take(queue, &item, deadline));
}

static void time_out_putting(void *queue)
{
    REQUIRE_TIMES_OUT(put(queue, NULL, deadline));
}

static void check_deadlines(any_queue *queue, size_t capacity)
{
    act_everywhere(time_out_taking, queue);
    join_actors();
    fill(queue, capacity);
    act_everywhere(time_out_putting, queue);
    join_actors();
    drain(queue, capacity);
}

static void waits_end_at_their_deadline(void **state)
{
    (void)state;
    for_each_queue(check_deadlines);
}

static void take_until_closed(void *queue)
{
    void *item;
    REQUIRE(take(queue, &item, HEIST_NEVER) == HEIST_CLOSED);
}

static void put_until_closed(void *queue)
{
    REQUIRE(put(queue, NULL, HEIST_NEVER) == HEIST_CLOSED);
}

static void close_during(role *wait, any_queue *queue)
{
    act_everywhere(wait, queue);
    heist_sleep((heist_time)random_below(MOMENT));
    close_queue(queue);
    join_actors();
    close_queue(queue);
}

static void check_close_when_empty(any_queue *queue, size_t capacity)
{
    (void)capacity;
    close_during(take_until_closed, queue);
    assert_int_equal(try_put(queue, NULL), HEIST_CLOSED);
}

static void check_close_when_full(any_queue *queue, size_t capacity)
{
    fill(queue, capacity);
    close_during(put_until_closed, queue);
    drain(queue, capacity);
    void *item;
    assert_int_equal(try_take(queue, &item), HEIST_CLOSED);
}

static void closing_wakes_all_waiters_and_leaves_the_items(void **state)
{
    (void)state;
    for_each_queue(check_close_when_empty);
    for_each_queue(check_close_when_full);
}

static void take_until_cancelled(void *queue)
{
    void *item;
    REQUIRE(take(queue, &item, HEIST_NEVER) == HEIST_CANCELLED);
}

static void put_until_cancelled(void *queue)
{
    REQUIRE(put(queue, NULL, HEIST_NEVER) == HEIST_CANCELLED);
}

static void cancelling_ends_the_waits(void **state)
{
    (void)state;
    for (kind which = 0; which < KIND_COUNT; which++) {
        any_queue queue;
        REQUIRE(create(&queue, which, 64) == HEIST_OK);
        cancel_during(take_until_cancelled, &queue);
        fill(&queue, 64);
        cancel_during(put_until_cancelled, &queue);
        drain(&queue, 64);
        destroy(&queue);
    }
}

typedef struct traffic {
    const any_queue *queue;
    _Atomic(size_t) producers_begun, consumers_begun;
    size_t consumers, items;
    int payload[MAX_SIDE * ITEMS_EACH]; /* plain, so that TSan checks the hand-over */
} traffic;

static heist_time now_and_then_soon(size_t turn)
{
    return turn % 5 ? HEIST_NEVER : heist_after(30 * HEIST_MICROSECOND);
}

static void produce(void *arg)
{
    traffic *all = arg;
    size_t first = atomic_fetch_add(&all->producers_begun, 1) * ITEMS_EACH;
    for (size_t item = first, turn = 0; item < first + ITEMS_EACH; item++) {
        all->payload[item] = 1;
        while (put(all->queue, ITEM(item), now_and_then_soon(turn++)) == HEIST_TIMED_OUT)
            ;
        if (item % 97 == 0)
            heist_sleep(100 * HEIST_MICROSECOND);
    }
}

/* Each takes a fixed share and nobody closes, so a lost wake-up is not covered up. */
static void consume(void *arg)
{
    traffic *all = arg;
    size_t next[MAX_SIDE] = {0};
    size_t self = atomic_fetch_add(&all->consumers_begun, 1);
    for (size_t i = self, turn = 0; i < all->items; i += all->consumers) {
        void *taken = NULL;
        while (take(all->queue, &taken, now_and_then_soon(turn++)) == HEIST_TIMED_OUT)
            ;
        size_t item = (uintptr_t)taken;
        REQUIRE(item < all->items && item >= next[item / ITEMS_EACH]);
        next[item / ITEMS_EACH] = item + 1;
        all->payload[item]++;
    }
}

static void check_traffic(any_queue *queue, size_t capacity)
{
    (void)capacity;
    for (int round = 0; round < (queue->blocking ? 6 : 1); round++) {
        size_t producers = 1 + random_below(MAX_SIDE);
        traffic all = {.queue = queue,
                       .consumers = 1 + random_below(MAX_SIDE),
                       .items = producers * ITEMS_EACH};
        for (size_t i = 0; i < producers; i++)
            act_anywhere(produce, &all);
        for (size_t i = 0; i < all.consumers; i++)
            act_anywhere(consume, &all);
        join_actors();
        for (size_t item = 0; item < all.items; item++)
            assert_int_equal(all.payload[item], 2);
    }
}

static void any_mix_gets_each_item_once_in_its_producers_order(void **state)
{
    (void)state;
    for_each_queue(check_traffic);
}

static void put_one(void *queue)
{
    REQUIRE(put(queue, NULL, HEIST_NEVER) == HEIST_OK);
}

static void close_it(void *queue)
{
    close_queue(queue);
}

static void the_taker_may_destroy_it_at_once(void **state)
{
    (void)state;
    for (int round = 0; round < 400; round++) {
        any_queue queue;
        REQUIRE(create(&queue, (kind)(round % KIND_COUNT), 1) == HEIST_OK);
        bool closes = random_below(2);
        act_anywhere(closes ? close_it : put_one, &queue);
        void *item;
        assert_int_equal(take(&queue, &item, HEIST_NEVER), closes ? HEIST_CLOSED : HEIST_OK);
        destroy(&queue);
        join_actors();
    }
}

static void add_to_own_sum(heist_ctx *heist, void *item, size_t consumer, void *sums)
{
    (void)heist;
    ((uintptr_t *)sums)[consumer] += (uintptr_t)item;
}

static void check_consumers(any_queue *queue, size_t capacity)
{
    uintptr_t sums[3] = {0};
    heist_consumers *consumers;
    heist_start_options options = {.compact = capacity == 1};
    REQUIRE(heist_consumers_start(capacity < 64 ? stage.fibers : stage.tasks, source_of(queue), 3,
                                  add_to_own_sum, sums, &options, &consumers) == HEIST_OK);
    for (int item = 1; item <= 300; item++)
        REQUIRE(put(queue, ITEM(item), HEIST_NEVER) == HEIST_OK);
    REQUIRE_TIMES_OUT(heist_consumers_wait_until(consumers, deadline));
    close_queue(queue);
    REQUIRE(heist_consumers_wait(consumers) == HEIST_OK);
    assert_int_equal(sums[0] + sums[1] + sums[2], 300 * 301 / 2);
    heist_consumers_destroy(consumers);
}

static void consumers_handle_every_item_and_end_with_the_queue(void **state)
{
    (void)state;
    for_each_queue(check_consumers);
}

static void consumers_end_with_their_pool_and_take_nothing_if_they_cannot_start(void **state)
{
    (void)state;
    any_queue queue;
    heist_pool *pool;
    heist_consumers *consumers;
    uintptr_t sums[2] = {0};
    REQUIRE(create(&queue, BLOCKING, 4) == HEIST_OK);
    REQUIRE(heist_pool_create(&pool, NULL) == HEIST_OK);
    heist_source source = source_of(&queue);
    REQUIRE(heist_consumers_start(pool, source, 2, add_to_own_sum, sums, NULL, &consumers) ==
            HEIST_OK);
    REQUIRE(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER) == HEIST_OK);
    assert_int_equal(heist_consumers_wait(consumers), HEIST_CANCELLED);
    heist_consumers_destroy(consumers);

    fill(&queue, 4);
    assert_int_equal(heist_consumers_start(pool, source, 2, add_to_own_sum, sums, NULL, &consumers),
                     HEIST_CLOSED);
    assert_null(consumers);
    assert_int_equal(heist_consumers_start(pool, source, 0, add_to_own_sum, sums, NULL, &consumers),
                     HEIST_INVALID);
    drain(&queue, 4);
    REQUIRE(heist_pool_destroy(pool) == HEIST_OK);
    destroy(&queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_exactly_its_capacity_in_order),
        cmocka_unit_test(a_capacity_of_zero_is_refused),
        cmocka_unit_test(waits_end_at_their_deadline),
        cmocka_unit_test(closing_wakes_all_waiters_and_leaves_the_items),
        cmocka_unit_test(cancelling_ends_the_waits),
        cmocka_unit_test(any_mix_gets_each_item_once_in_its_producers_order),
        cmocka_unit_test(the_taker_may_destroy_it_at_once),
        cmocka_unit_test(consumers_handle_every_item_and_end_with_the_queue),
        cmocka_unit_test(consumers_end_with_their_pool_and_take_nothing_if_they_cannot_start),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
