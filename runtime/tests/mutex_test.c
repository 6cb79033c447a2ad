#include "actors.h"

enum {
    ROUNDS = 2000
};

typedef struct account {
    heist_mutex *mutex;
    int balance;
} account;

static account new_account(void)
{
    account made = {0};
    REQUIRE(heist_mutex_create(&made.mutex) == HEIST_OK);
    return made;
}

static void deposit(void *arg)
{
    account *shared = arg;
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 3)
            heist_mutex_lock(shared->mutex);
        else /* waiters that give up must not take a wake-up with them */
            while (heist_mutex_lock_until(shared->mutex, heist_after(20000)) != HEIST_OK)
                ;
        int before = shared->balance;
        if (round % 100 == 0)
            heist_sleep(HEIST_MICROSECOND);
        shared->balance = before + 1;
        REQUIRE(heist_mutex_unlock(shared->mutex) == HEIST_OK);
    }
}

static void excludes_any_mix_of_holders_across_their_waits(void **state)
{
    (void)state;
    account shared = new_account();
    for (int i = 0; i < 3; i++)
        act_everywhere(deposit, &shared);
    join_actors();
    assert_int_equal(shared.balance, 3 * PLACE_COUNT * ROUNDS);
    heist_mutex_destroy(shared.mutex);
}

static void give_up(void *mutex)
{
    REQUIRE(heist_mutex_try_lock(mutex) == HEIST_BUSY);
    REQUIRE_TIMES_OUT(heist_mutex_lock_until(mutex, deadline));
}

static void says_when_it_is_busy_or_not_held(void **state)
{
    (void)state;
    heist_mutex *mutex = new_account().mutex;
    assert_int_equal(heist_mutex_unlock(mutex), HEIST_INVALID);
    assert_int_equal(heist_mutex_try_lock(mutex), HEIST_OK);
    act_everywhere(give_up, mutex);
    join_actors();
    assert_int_equal(heist_mutex_unlock(mutex), HEIST_OK);
    assert_int_equal(heist_mutex_unlock(mutex), HEIST_INVALID);
    heist_mutex_destroy(mutex);
}

static void wait_while_cancelled(void *mutex)
{
    REQUIRE(heist_sleep(HOUR) == HEIST_CANCELLED);
    give_up(mutex);
}

static void cancelling_does_not_end_a_wait(void **state)
{
    (void)state;
    heist_mutex *mutex = new_account().mutex;
    heist_mutex_lock(mutex);
    cancel_during(wait_while_cancelled, mutex);
    REQUIRE(heist_mutex_unlock(mutex) == HEIST_OK);
    heist_mutex_destroy(mutex);
}

static void lock_and_destroy(void *mutex)
{
    heist_mutex_lock(mutex);
    REQUIRE(heist_mutex_unlock(mutex) == HEIST_OK);
    heist_mutex_destroy(mutex);
}

static void the_next_holder_may_destroy_it(void **state)
{
    (void)state;
    for (int round = 0; round < 300; round++) {
        heist_mutex *mutex = new_account().mutex;
        heist_mutex_lock(mutex);
        act_anywhere(lock_and_destroy, mutex);
        heist_sleep((heist_time)random_below(50000));
        REQUIRE(heist_mutex_unlock(mutex) == HEIST_OK);
        join_actors();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(excludes_any_mix_of_holders_across_their_waits),
        cmocka_unit_test(says_when_it_is_busy_or_not_held),
        cmocka_unit_test(cancelling_does_not_end_a_wait),
        cmocka_unit_test(the_next_holder_may_destroy_it),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
