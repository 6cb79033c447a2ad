#include "actors.h"

enum {
    ITEMS = 200
};

static heist_rate_queue *closed_queue(size_t items, size_t limit, heist_time window)
{
    heist_rate_queue *queue;
    REQUIRE(heist_rate_queue_create(&queue, HEIST_UNBOUNDED, limit, window) == HEIST_OK);
    for (size_t i = 0; i < items; i++)
        REQUIRE(heist_rate_queue_put(queue, ITEM(i)) == HEIST_OK);
    heist_rate_queue_close(queue);
    return queue;
}

static heist_time taken[ITEMS];

static void take_all(void *queue)
{
    void *item;
    heist_time stamp, before = heist_now();
    while (heist_rate_queue_take_stamped(queue, &item, &stamp, HEIST_NEVER) == HEIST_OK) {
        REQUIRE(before <= stamp && stamp <= heist_now());
        before = taken[(uintptr_t)item] = stamp;
    }
}

static void no_window_holds_more_than_the_limit(void **state)
{
    (void)state;
    for (int round = 0; round < 5; round++) {
        size_t limit = round ? 2 + random_below(40) : 1;
        heist_time window = (heist_time)limit * 100 * HEIST_MICROSECOND, began = heist_now();
        heist_rate_queue *queue = closed_queue(ITEMS, limit, window);
        act_everywhere(take_all, queue);
        join_actors();
        for (size_t i = 0; i < ITEMS; i++)
            REQUIRE(taken[i] >= (i < limit ? began : taken[i - limit] + window));
        heist_rate_queue_destroy(queue);
    }
}

static void the_whole_limit_is_there_at_once_and_no_more(void **state)
{
    (void)state;
    heist_rate_queue *queue = closed_queue(4, 3, HEIST_NEVER);
    void *item;
    for (int i = 0; i < 3; i++)
        REQUIRE(heist_rate_queue_try_take(queue, &item) == HEIST_OK);
    assert_int_equal(heist_rate_queue_recent(queue), 3);
    assert_int_equal(heist_rate_queue_try_take(queue, &item), HEIST_EMPTY);
    REQUIRE_TIMES_OUT(heist_rate_queue_take_until(queue, &item, deadline));
    assert_int_equal(heist_rate_queue_length(queue), 1);
    heist_rate_queue_destroy(queue);
}

static void takes_older_than_the_window_are_forgotten(void **state)
{
    (void)state;
    heist_rate_queue *queue = closed_queue(ITEMS, SIZE_MAX, MOMENT);
    take_all(queue);
    heist_sleep(MOMENT);
    assert_int_equal(heist_rate_queue_recent(queue), 0);
    heist_rate_queue_destroy(queue);
}

static void an_empty_limit_or_window_is_refused(void **state)
{
    (void)state;
    heist_rate_queue *queue;
    assert_int_equal(heist_rate_queue_create(&queue, 1, 0, 1), HEIST_INVALID);
    assert_int_equal(heist_rate_queue_create(&queue, 1, 1, 0), HEIST_INVALID);
    assert_null(queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_window_holds_more_than_the_limit),
        cmocka_unit_test(the_whole_limit_is_there_at_once_and_no_more),
        cmocka_unit_test(takes_older_than_the_window_are_forgotten),
        cmocka_unit_test(an_empty_limit_or_window_is_refused),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
