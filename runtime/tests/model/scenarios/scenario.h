/* A scenario is a small program. The checker fails it for a false CHECK, a data race on any plain
 * variable, a use after free, a leak, a deadlock or a livelock. */
#ifndef MODEL_SCENARIO_H
#define MODEL_SCENARIO_H

#include "checker/checker.h"

#include <heist/heist.h>

typedef struct named_scenario {
    const char *name;
    model_scenario *run;
} named_scenario;

#define SCENARIO(name)                                                     \
    static void name(void);                                                \
    static const named_scenario name##_entry                               \
        __attribute__((section("model_scenarios"), used)) = {#name, name}; \
    static void name(void)

extern const named_scenario __start_model_scenarios[], __stop_model_scenarios[];

#define CHECK(condition) \
    ((condition) ? (void)0 : model_fail("%s:%d: %s is false", __FILE__, __LINE__, #condition))
#define CHECK_OK(call) CHECK((call) == HEIST_OK)

static inline bool by_chance(void)
{
    return model_choose(2);
}

/* Near enough to cross with whatever is waited for. */
static inline heist_time soon(void)
{
    return heist_after(200 * HEIST_MICROSECOND);
}

static inline heist_time soon_or_never(void)
{
    return by_chance() ? soon() : HEIST_NEVER;
}

static inline heist_pool *pool_of(heist_scheduler scheduler, unsigned workers)
{
    heist_pool *pool;
    heist_pool_options options = {
        .scheduler = scheduler, .workers = workers, .stack_size = 1 << 16};
    CHECK_OK(heist_pool_create(&pool, &options));
    return pool;
}

static inline heist_scheduler any_scheduler(void)
{
    return (heist_scheduler)model_choose(HEIST_SCHEDULER_COUNT);
}

static inline heist_scheduler any_parallel_scheduler(void)
{
    heist_scheduler scheduler = any_scheduler();
    return scheduler == HEIST_SERIAL ? HEIST_STEALING : scheduler;
}

static inline heist_latch *latch_of(size_t count)
{
    heist_latch *latch;
    CHECK_OK(heist_latch_create(&latch, count));
    return latch;
}

/* Runs them at once, `first` on the calling thread. `third` may be NULL. */
static inline void side_by_side(void (*first)(void *), void (*second)(void *),
                                void (*third)(void *), void *arg)
{
    model_thread_handle *one = model_spawn(second, arg);
    model_thread_handle *other = third ? model_spawn(third, arg) : NULL;
    first(arg);
    model_join(one);
    if (other)
        model_join(other);
}

#endif
