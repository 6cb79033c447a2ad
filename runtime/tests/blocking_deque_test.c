#include "actors.h"

#include <string.h>

enum {
    STEPS = 12000
};

typedef struct sequence {
    void *items[STEPS];
    size_t length, most;
} sequence;

static bool collect(void *item, void *arg)
{
    sequence *seen = arg;
    seen->items[seen->length++] = item;
    return seen->length < seen->most;
}

static void assert_same(heist_deque *deque, const sequence *model)
{
    static sequence seen;
    seen.length = 0;
    seen.most = STEPS;
    heist_deque_each(deque, HEIST_FRONT, collect, &seen);
    assert_int_equal(seen.length, model->length);
    assert_memory_equal(seen.items, model->items, seen.length * sizeof(void *));

    seen.length = 0;
    seen.most = 2;
    heist_deque_each(deque, HEIST_BACK, collect, &seen);
    assert_int_equal(seen.length, model->length < 2 ? model->length : 2);
    for (size_t i = 0; i < seen.length; i++)
        assert_ptr_equal(seen.items[i], model->items[model->length - 1 - i]);
}

static void add_somewhere(heist_deque *deque, sequence *model, void *item)
{
    size_t way = random_below(3);
    size_t index = way == 0 ? 0 : way == 1 ? model->length : random_below(model->length + 3);
    REQUIRE((way == 2 ? heist_deque_insert(deque, index, item)
                      : heist_deque_put(deque, way ? HEIST_BACK : HEIST_FRONT, item)) == HEIST_OK);
    if (index > model->length)
        index = model->length;
    memmove(&model->items[index + 1], &model->items[index],
            (model->length++ - index) * sizeof item);
    model->items[index] = item;
}

static void take_at_either_end(heist_deque *deque, sequence *model)
{
    heist_end end = random_below(2) ? HEIST_FRONT : HEIST_BACK;
    void *item;
    REQUIRE(heist_deque_take(deque, end, &item) == HEIST_OK);
    model->length--;
    assert_ptr_equal(item, model->items[end == HEIST_FRONT ? 0 : model->length]);
    if (end == HEIST_FRONT)
        memmove(model->items, model->items + 1, model->length * sizeof item);
}

static void agrees_with_an_array_while_it_grows_and_shrinks(void **state)
{
    (void)state;
    static sequence model;
    heist_deque *deque;
    REQUIRE(heist_deque_create(&deque, HEIST_UNBOUNDED) == HEIST_OK);
    for (int step = 0; step < STEPS; step++) {
        bool growing = step < STEPS / 2;
        if (!model.length || (random_below(5) != 0) == growing)
            add_somewhere(deque, &model, ITEM(step));
        else
            take_at_either_end(deque, &model);
        if (step % 100 == 0)
            assert_same(deque, &model);
    }
    heist_deque_destroy(deque);
}

static void an_insert_waits_for_room(void **state)
{
    (void)state;
    heist_deque *deque;
    REQUIRE(heist_deque_create(&deque, 1) == HEIST_OK);
    REQUIRE(heist_deque_insert(deque, 0, NULL) == HEIST_OK);
    REQUIRE_TIMES_OUT(heist_deque_insert_until(deque, 0, NULL, deadline));
    heist_deque_destroy(deque);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_an_array_while_it_grows_and_shrinks),
        cmocka_unit_test(an_insert_waits_for_room),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
