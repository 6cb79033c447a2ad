#include "actors.h"

static heist_latch *new_latch(size_t count)
{
    heist_latch *latch;
    REQUIRE(heist_latch_create(&latch, count) == HEIST_OK);
    return latch;
}

static void opens_at_zero_and_goes_no_lower(void **state)
{
    (void)state;
    heist_latch *latch = new_latch(5);
    heist_latch_count_down(latch, 0);
    heist_latch_count_down(latch, 2);
    assert_int_equal(heist_latch_count(latch), 3);
    assert_int_equal(heist_latch_wait_until(latch, 0), HEIST_TIMED_OUT);
    heist_latch_count_down(latch, 7);
    heist_latch_count_down(latch, 1);
    assert_int_equal(heist_latch_count(latch), 0);
    assert_int_equal(heist_latch_wait_until(latch, 0), HEIST_OK);
    heist_latch_destroy(latch);
    heist_latch_destroy(NULL);
}

typedef struct meeting {
    heist_latch *latch;
    _Atomic(int) tickets;
    int notes[MAX_ACTORS];
} meeting;

static void meet(void *arg)
{
    meeting *all = arg;
    all->notes[atomic_fetch_add_explicit(&all->tickets, 1, memory_order_relaxed)] = 1;
    heist_latch_count_down(all->latch, 1);
    REQUIRE(heist_latch_wait(all->latch) == HEIST_OK);
    for (int i = 0; i < MAX_ACTORS; i++)
        REQUIRE(all->notes[i] == 1);
}

static void holds_any_mix_of_waiters_until_all_have_written(void **state)
{
    (void)state;
    for (int round = 0; round < 30; round++) {
        meeting all = {.latch = new_latch(MAX_ACTORS)};
        for (int i = 0; i < MAX_ACTORS; i++)
            act_anywhere(meet, &all);
        join_actors();
        heist_latch_destroy(all.latch);
    }
}

static void time_out(void *latch)
{
    REQUIRE_TIMES_OUT(heist_latch_wait_until(latch, deadline));
}

static void be_cancelled(void *latch)
{
    REQUIRE(heist_latch_wait(latch) == HEIST_CANCELLED);
}

static void a_wait_ends_at_its_deadline_or_when_cancelled(void **state)
{
    (void)state;
    heist_latch *latch = new_latch(1);
    act_everywhere(time_out, latch);
    join_actors();
    cancel_during(be_cancelled, latch);
    heist_latch_destroy(latch);
}

static void count_down(void *latch)
{
    heist_latch_count_down(latch, 1);
}

static void may_be_destroyed_as_soon_as_the_wait_returns(void **state)
{
    (void)state;
    for (int round = 0; round < 300; round++) {
        heist_latch *latch = new_latch(2);
        act_anywhere(count_down, latch);
        act_anywhere(count_down, latch);
        REQUIRE(heist_latch_wait(latch) == HEIST_OK);
        heist_latch_destroy(latch);
        join_actors();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_at_zero_and_goes_no_lower),
        cmocka_unit_test(holds_any_mix_of_waiters_until_all_have_written),
        cmocka_unit_test(a_wait_ends_at_its_deadline_or_when_cancelled),
        cmocka_unit_test(may_be_destroyed_as_soon_as_the_wait_returns),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
