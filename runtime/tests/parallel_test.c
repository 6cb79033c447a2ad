#include "actors.h"

enum {
    MAX_LENGTH = 3000,
    FIRST = -1000
};

typedef struct loop {
    int64_t end, threshold;
    unsigned char visits[MAX_LENGTH];
} loop;

static void mark(heist_ctx *heist, int64_t begin, int64_t end, void *arg)
{
    (void)heist;
    loop *plan = arg;
    REQUIRE(begin < end && (!plan->threshold || end - begin <= plan->threshold));
    for (int64_t i = begin; i < end; i++)
        plan->visits[i - FIRST]++;
}

static int64_t mark_all(heist_ctx *heist, void *arg)
{
    loop *plan = arg;
    REQUIRE(heist_parallel_for(heist, FIRST, plan->end, plan->threshold, mark, plan) == HEIST_OK);
    for (int64_t i = 0; i < MAX_LENGTH; i++)
        REQUIRE(plan->visits[i] == (i + FIRST < plan->end));
    return 0;
}

/* Joining these is not commutative: each must begin where the one before it ended. */
typedef struct span {
    bool is_empty;
    int64_t begin, end;
    char ballast[1000];
} span;

static void extend(span *left, int64_t begin, int64_t end)
{
    REQUIRE(left->is_empty || left->end == begin);
    if (left->is_empty)
        left->begin = begin;
    left->is_empty = false;
    left->end = end;
}

static void fold_span(heist_ctx *heist, int64_t begin, int64_t end, void *partial, void *arg)
{
    (void)heist;
    (void)arg;
    extend(partial, begin, end);
}

static void join_spans(void *left, const void *right, void *arg)
{
    (void)arg;
    const span *next = right;
    extend(left, next->begin, next->end);
}

static void require_covered(heist_ctx *heist, int64_t begin, int64_t end, int64_t threshold)
{
    static const span nothing = {.is_empty = true};
    const size_t sizes[] = {offsetof(span, ballast), sizeof(span)};
    for (size_t i = 0; i < 2; i++) {
        heist_reducer reducer = {sizes[i], &nothing, fold_span, join_spans};
        span whole;
        REQUIRE(heist_parallel_reduce(heist, begin, end, threshold, &reducer, NULL, &whole) ==
                HEIST_OK);
        REQUIRE(whole.is_empty ? begin == end : whole.begin == begin && whole.end == end);
    }
}

static int64_t cover(heist_ctx *heist, void *arg)
{
    const loop *plan = arg;
    require_covered(heist, FIRST, plan->end, plan->threshold);
    require_covered(heist, INT64_MIN, INT64_MAX, 0);
    return 0;
}

static void run_on_random_loops(heist_job *job)
{
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++) {
        heist_pool *pool;
        heist_pool_options options = {.scheduler = scheduler, .workers = 3};
        REQUIRE(heist_pool_create(&pool, &options) == HEIST_OK);
        for (int64_t round = 0; round < 30; round++) {
            int64_t length = round < 3 ? round : (int64_t)random_below(MAX_LENGTH);
            loop plan = {.end = FIRST + length, .threshold = (int64_t)random_below(4) * 7};
            REQUIRE(heist_invoke(pool, job, &plan, NULL) == HEIST_OK);
        }
        REQUIRE(heist_pool_destroy(pool) == HEIST_OK);
    }
}

static void a_loop_visits_each_index_once_in_pieces_within_the_threshold(void **state)
{
    (void)state;
    run_on_random_loops(mark_all);
}

static void a_reduction_combines_small_and_large_results_in_order(void **state)
{
    (void)state;
    run_on_random_loops(cover);
}

static int64_t misuse(heist_ctx *heist, void *arg)
{
    heist_reducer incomplete = {.size = sizeof(span), .fold = fold_span};
    span whole;
    REQUIRE(heist_parallel_for(heist, 1, 0, 0, mark, arg) == HEIST_INVALID);
    REQUIRE(heist_parallel_for(heist, 0, 1, -1, mark, arg) == HEIST_INVALID);
    REQUIRE(heist_parallel_for(heist, 0, 1, 0, NULL, arg) == HEIST_INVALID);
    REQUIRE(heist_parallel_reduce(heist, 0, 1, 0, &incomplete, arg, &whole) == HEIST_INVALID);
    return 0;
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    REQUIRE(heist_invoke(stage.tasks, misuse, NULL, NULL) == HEIST_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_visits_each_index_once_in_pieces_within_the_threshold),
        cmocka_unit_test(a_reduction_combines_small_and_large_results_in_order),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
