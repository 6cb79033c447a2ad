/* The lock, the waiter and the waitlist, through the objects that plain threads wait on. */
#include "os/lock.h"
#include "scenarios/scenario.h"

typedef struct counted {
    heist_lock lock;
    heist_mutex *mutex;
    int count;
} counted;

static void count_under_lock(void *arg)
{
    counted *c = arg;
    for (int i = 0; i < 2; i++) {
        heist_lock_acquire(&c->lock);
        c->count++;
        heist_lock_release(&c->lock);
    }
}

SCENARIO(lock_excludes_and_wakes)
{
    counted c = {.count = 0};
    side_by_side(count_under_lock, count_under_lock, count_under_lock, &c);
    CHECK(c.count == 6);
}

/* The last to count destroys the mutex, while earlier unlocks may still be returning. */
static void count_under_mutex(void *arg)
{
    counted *c = arg;
    heist_mutex *mutex = c->mutex;
    while (heist_mutex_lock_until(mutex, soon_or_never()) != HEIST_OK)
        ;
    bool last = ++c->count == 3;
    CHECK_OK(heist_mutex_unlock(mutex));
    if (last)
        heist_mutex_destroy(mutex);
}

SCENARIO(mutex_excludes_despite_time_outs)
{
    counted c = {.count = 0};
    CHECK_OK(heist_mutex_create(&c.mutex));
    side_by_side(count_under_mutex, count_under_mutex, count_under_mutex, &c);
}

typedef struct gated {
    heist_latch *latch;
    int written[MODEL_THREADS];
} gated;

static void write_and_count_down(void *arg)
{
    gated *g = arg;
    g->written[model_thread()] = 1;
    heist_latch_count_down(g->latch, 1);
}

static void wait_and_destroy(void *arg)
{
    gated *g = arg;
    while (heist_latch_wait_until(g->latch, soon_or_never()) != HEIST_OK)
        ;
    int sum = 0;
    for (int i = 0; i < MODEL_THREADS; i++)
        sum += g->written[i];
    CHECK(sum == 2);
    heist_latch_destroy(g->latch);
}

SCENARIO(latch_publishes_and_may_be_destroyed)
{
    gated g = {.latch = latch_of(2)};
    side_by_side(wait_and_destroy, write_and_count_down, write_and_count_down, &g);
}
