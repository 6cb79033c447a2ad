#include "actors.h"

enum {
    ITEMS = 5000,
    MAX_BATCH = 37
};

static void a_batch_says_how_far_it_got(void **state)
{
    (void)state;
    heist_queue *queue;
    REQUIRE(heist_queue_create(&queue, 3) == HEIST_OK);
    void *const items[] = {ITEM(1), ITEM(2), ITEM(3), ITEM(4), ITEM(5)};
    void *taken[5];
    size_t done;
    REQUIRE_TIMES_OUT(heist_queue_put_batch(queue, items, 5, &done, deadline));
    assert_int_equal(done, 3);
    assert_int_equal(heist_queue_take_batch(queue, taken, 0, &done, 0), HEIST_INVALID);
    REQUIRE(heist_queue_take_batch(queue, taken, 2, &done, 0) == HEIST_OK);
    assert_int_equal(done, 2);
    REQUIRE(heist_queue_put_batch(queue, items + 3, 2, NULL, 0) == HEIST_OK);
    heist_queue_close(queue);
    assert_int_equal(heist_queue_put_batch(queue, items, 1, &done, 0), HEIST_CLOSED);
    assert_int_equal(done, 0);
    REQUIRE(heist_queue_take_batch(queue, taken + 2, 3, &done, HEIST_NEVER) == HEIST_OK);
    assert_int_equal(done, 3);
    assert_memory_equal(taken, items, sizeof items);
    assert_int_equal(heist_queue_take_batch(queue, taken, 5, &done, HEIST_NEVER), HEIST_CLOSED);
    assert_int_equal(done, 0);
    heist_queue_destroy(queue);
}

static void take_in_batches(void *queue)
{
    void *taken[MAX_BATCH];
    for (size_t next = 0, done; next < ITEMS;) {
        REQUIRE(heist_queue_take_batch(queue, taken, 1 + next % MAX_BATCH, &done, HEIST_NEVER) ==
                HEIST_OK);
        for (size_t i = 0; i < done; i++)
            REQUIRE(taken[i] == ITEM(next++));
    }
}

static void batches_larger_than_the_queue_arrive_in_order(void **state)
{
    (void)state;
    static void *items[ITEMS];
    for (size_t i = 0; i < ITEMS; i++)
        items[i] = ITEM(i);
    for (place where = 0; where < PLACE_COUNT; where++) {
        heist_queue *queue;
        REQUIRE(heist_queue_create(&queue, 5 + random_below(100)) == HEIST_OK);
        act(where, take_in_batches, queue);
        REQUIRE(heist_queue_put_batch(queue, items, ITEMS, NULL, HEIST_NEVER) == HEIST_OK);
        join_actors();
        heist_queue_destroy(queue);
    }
}

static void take_one(void *queue)
{
    void *item;
    REQUIRE(heist_queue_take(queue, &item) == HEIST_OK);
}

static void put_one(void *queue)
{
    REQUIRE(heist_queue_put(queue, NULL) == HEIST_OK);
}

static void a_batch_wakes_a_waiter_for_each_item_or_place(void **state)
{
    (void)state;
    static void *items[64];
    heist_queue *queue;
    REQUIRE(heist_queue_create(&queue, 64) == HEIST_OK);
    act_everywhere(take_one, queue);
    heist_sleep(MOMENT);
    REQUIRE(heist_queue_put_batch(queue, items, PLACE_COUNT, NULL, 0) == HEIST_OK);
    join_actors();

    /* Both while the putters doze and after they have parked, though the queue stays full. */
    REQUIRE(heist_queue_put_batch(queue, items, 64, NULL, 0) == HEIST_OK);
    for (heist_time pause = 0; pause <= 3 * MOMENT; pause += MOMENT / 3) {
        size_t done;
        act_everywhere(put_one, queue);
        heist_sleep(pause);
        REQUIRE(heist_queue_take_batch(queue, items, PLACE_COUNT, &done, 0) == HEIST_OK);
        join_actors();
    }
    assert_int_equal(heist_queue_length(queue), 64);
    heist_queue_destroy(queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_says_how_far_it_got),
        cmocka_unit_test(batches_larger_than_the_queue_arrive_in_order),
        cmocka_unit_test(a_batch_wakes_a_waiter_for_each_item_or_place),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
