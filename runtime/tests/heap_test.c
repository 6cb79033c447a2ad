/* The timer heap against a plain search, over seeded random operations. */
#include "conformance.h"
#include "queue/heap.h"

enum {
    ENTRIES = 200,
    STEPS = 3000
};

typedef struct model {
    heist_heap_entry entries[ENTRIES];
    int added_at[ENTRIES]; /* 0 while it is out of the heap */
} model;

static const heist_heap_entry *earliest(const model *all)
{
    int best = -1;
    for (int i = 0; i < ENTRIES; i++)
        if (all->added_at[i] && (best < 0 || all->entries[i].due < all->entries[best].due ||
                                 (all->entries[i].due == all->entries[best].due &&
                                  all->added_at[i] < all->added_at[best])))
            best = i;
    return best < 0 ? NULL : &all->entries[best];
}

static void the_first_is_the_earliest_and_ties_go_to_the_oldest(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 20; seed++) {
        unsigned random = seed;
        model all = {0};
        heist_heap heap = {0};
        assert_true(heist_heap_reserve(&heap, ENTRIES));
        for (int step = 1; step <= STEPS; step++) {
            const heist_heap_entry *first = heist_heap_first(&heap);
            if (first != earliest(&all))
                fail_msg("seed %u, step %d", seed, step);
            ptrdiff_t i =
                first && rand_r(&random) % 5 == 0 ? first - all.entries : rand_r(&random) % ENTRIES;
            if (all.added_at[i])
                heist_heap_remove(&heap, &all.entries[i]);
            else
                heist_heap_add(&heap, &all.entries[i], step / 50 + rand_r(&random) % (int)seed);
            all.added_at[i] = all.added_at[i] ? 0 : step;
        }
        heist_heap_free(&heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_is_the_earliest_and_ties_go_to_the_oldest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
