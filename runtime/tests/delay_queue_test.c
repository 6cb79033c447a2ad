#include "actors.h"

enum {
    MANY = 100000
};

static heist_delay_queue *new_queue(size_t capacity)
{
    heist_delay_queue *queue;
    REQUIRE(heist_delay_queue_create(&queue, capacity) == HEIST_OK);
    return queue;
}

static void gives_what_was_not_withdrawn_in_due_order_with_ties_as_put(void **state)
{
    (void)state;
    static heist_time due[MANY];
    static heist_ticket tickets[MANY];
    heist_delay_queue *queue = new_queue(HEIST_UNBOUNDED);
    for (size_t i = 0; i < MANY; i++) {
        due[i] = (heist_time)random_below(1000) - 500;
        REQUIRE(heist_delay_queue_put(queue, ITEM(i), due[i], &tickets[i]) == HEIST_OK);
    }
    void *item;
    for (size_t i = 0; i < MANY; i += 2)
        REQUIRE(heist_delay_queue_withdraw(queue, tickets[i], &item) == HEIST_OK &&
                item == ITEM(i));
    size_t count = 0;
    for (size_t last = 0; heist_delay_queue_try_take(queue, &item) == HEIST_OK; count++) {
        size_t next = (uintptr_t)item;
        REQUIRE(next % 2);
        REQUIRE(!count || due[last] < due[next] || (due[last] == due[next] && last < next));
        last = next;
    }
    assert_int_equal(count, MANY / 2);
    heist_delay_queue_destroy(queue);
}

static void an_old_ticket_does_not_withdraw_a_new_item(void **state)
{
    (void)state;
    heist_delay_queue *queue = new_queue(1);
    heist_ticket old, current;
    void *item;
    REQUIRE(heist_delay_queue_put(queue, ITEM(1), 0, &old) == HEIST_OK);
    REQUIRE(heist_delay_queue_take(queue, &item) == HEIST_OK);
    assert_int_equal(heist_delay_queue_withdraw(queue, old, NULL), HEIST_TOO_LATE);
    REQUIRE(heist_delay_queue_put(queue, ITEM(2), HEIST_NEVER, &current) == HEIST_OK);
    assert_int_equal(heist_delay_queue_withdraw(queue, old, NULL), HEIST_TOO_LATE);
    assert_int_equal(heist_delay_queue_withdraw(queue, (heist_ticket){0}, NULL), HEIST_TOO_LATE);
    assert_int_equal(heist_delay_queue_try_take(queue, &item), HEIST_EMPTY);
    assert_int_equal(heist_delay_queue_withdraw(queue, current, NULL), HEIST_OK);
    heist_delay_queue_destroy(queue);
}

/* The item is its own due time. */
static void take_one_when_due(void *queue)
{
    void *item;
    REQUIRE(heist_delay_queue_take(queue, &item) == HEIST_OK);
    REQUIRE(heist_now() >= (heist_time)(uintptr_t)item);
}

static void put_due_in(heist_delay_queue *queue, heist_time delay, heist_ticket *ticket)
{
    heist_time due = heist_after(delay);
    REQUIRE(heist_delay_queue_put(queue, ITEM(due), due, ticket) == HEIST_OK);
}

static void give_up_early(void *queue)
{
    void *item;
    REQUIRE_TIMES_OUT(heist_delay_queue_take_until(queue, &item, deadline));
}

static void earlier_items_wake_takers_that_wait_for_a_later_one(void **state)
{
    (void)state;
    heist_delay_queue *queue = new_queue(HEIST_UNBOUNDED);
    put_due_in(queue, HOUR, NULL);
    for (int round = 0; round < 10; round++) {
        act_everywhere(give_up_early, queue);
        join_actors();
        act_everywhere(take_one_when_due, queue);
        heist_sleep(MOMENT);
        for (int i = 0; i < PLACE_COUNT; i++)
            put_due_in(queue, (heist_time)random_below(MOMENT), NULL);
        join_actors();
    }
    heist_delay_queue_destroy(queue);
}

static void take_or_give_up(void *queue)
{
    void *item;
    if (heist_delay_queue_take_until(queue, &item, heist_after(MOMENT)) == HEIST_OK)
        put_due_in(queue, 0, NULL);
}

static void a_taker_that_gives_up_hands_the_clock_to_another(void **state)
{
    (void)state;
    heist_delay_queue *queue = new_queue(1);
    for (place where = 0; where < PLACE_COUNT; where++) {
        put_due_in(queue, 4 * MOMENT, NULL);
        act(where, take_or_give_up, queue);
        heist_sleep(MOMENT / 3);
        act(where, take_one_when_due, queue);
        join_actors();
    }
    heist_delay_queue_destroy(queue);
}

static void wait_for_the_end(void *queue)
{
    void *item;
    REQUIRE(heist_delay_queue_take(queue, &item) == HEIST_CLOSED);
}

static void a_closed_queue_keeps_its_times_and_ends_with_the_last_withdrawal(void **state)
{
    (void)state;
    heist_delay_queue *queue = new_queue(2);
    heist_ticket last;
    put_due_in(queue, MOMENT, NULL);
    put_due_in(queue, HOUR, &last);
    heist_delay_queue_close(queue);
    take_one_when_due(queue);
    act_everywhere(wait_for_the_end, queue);
    heist_sleep(MOMENT);
    REQUIRE(heist_delay_queue_withdraw(queue, last, NULL) == HEIST_OK);
    join_actors();
    heist_delay_queue_destroy(queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_what_was_not_withdrawn_in_due_order_with_ties_as_put),
        cmocka_unit_test(an_old_ticket_does_not_withdraw_a_new_item),
        cmocka_unit_test(earlier_items_wake_takers_that_wait_for_a_later_one),
        cmocka_unit_test(a_taker_that_gives_up_hands_the_clock_to_another),
        cmocka_unit_test(a_closed_queue_keeps_its_times_and_ends_with_the_last_withdrawal),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
