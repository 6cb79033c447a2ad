/* A pool's life: creation, shutdown, destruction. */
#include "sched/sched.h"
#include "worker/activity.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_STACK_SIZE ((size_t)64 << 20)

static const heist_sched *const scheds[HEIST_SCHEDULER_COUNT] = {
    [HEIST_STEALING] = &heist_stealing_sched, [HEIST_STEALING_EAGER] = &heist_eager_sched,
    [HEIST_SHARED] = &heist_shared_sched,     [HEIST_SERIAL] = &heist_serial_sched,
    [HEIST_FIBERS] = &heist_fibers_sched,
};

const char *heist_scheduler_name(heist_scheduler scheduler)
{
    return (unsigned)scheduler < HEIST_SCHEDULER_COUNT ? scheds[scheduler]->name : NULL;
}

static void *zeroed_lines(size_t size)
{
    void *memory = aligned_alloc(HEIST_CACHE_LINE, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static unsigned count_workers(const heist_pool_options *options)
{
    if (options->scheduler == HEIST_SERIAL)
        return 1;
    unsigned count = options->workers ? options->workers : heist_usable_cores(options->topology);
    return count < HEIST_MAX_WORKERS ? count : HEIST_MAX_WORKERS;
}

static unsigned processor_of(const heist_pool *pool, unsigned worker)
{
    return pool->layout.processors[worker % pool->layout.count];
}

static void prepare_worker(heist_pool *pool, unsigned index, const heist_tracer *tracer)
{
    heist_worker *worker = &pool->workers[index];
    worker->place = (heist_place){.wanted = pool->sched->records_forks || tracer,
                                  .index = index,
                                  .pool = pool,
                                  .worker = worker};
    worker->calling_place = (heist_place){.index = index, .pool = pool};
    worker->sched = pool->sched;
    worker->plain_push = !pool->sched->push && !tracer;
    worker->plain_reclaim = !pool->sched->reclaim && !tracer;
    worker->random = index * 2654435761U;
    worker->meter.worker = index;
    worker->meter.state = HEIST_EVENT_ASLEEP;
    worker->meter.since = heist_now();
    if (tracer)
        worker->meter.tracer = *tracer;
    worker->waiter.cancelling = &pool->ledger.cancelling;
    worker->waiter.meter = &worker->meter;
    worker->sleeper.waiter = &worker->waiter;
    if (pool->pinned)
        pool->localities[index] = heist_layout_locality(&pool->layout, processor_of(pool, index));
}

static heist_status prepare(heist_pool *pool, const heist_pool_options *options)
{
    pool->scheduler = options->scheduler;
    pool->sched = scheds[options->scheduler];
    pool->generation = heist_process_generation;
    pool->pinned = options->pin;
    pool->stack_size = options->stack_size ? options->stack_size : DEFAULT_STACK_SIZE;
    pool->processors = heist_affinity_read(&pool->allowed);
    unsigned count = count_workers(options);
    /* Loading a topology takes milliseconds, and two workers have no choice of victim. */
    if (options->pin || (count > 2 && pool->processors > 2)) {
        heist_status status = heist_layout_read(&pool->layout, options->topology);
        if (status != HEIST_OK)
            return status;
    }
    pool->localities = calloc(count, sizeof *pool->localities);
    pool->workers = zeroed_lines(count * sizeof *pool->workers);
    if (!pool->localities || !pool->workers)
        return HEIST_NO_MEMORY;
    pool->worker_count = count;
    for (unsigned i = 0; i < count; i++)
        prepare_worker(pool, i, options->tracer);
    return pool->sched->open ? pool->sched->open(pool) : HEIST_OK;
}

static void run_worker(heist_thread *thread)
{
    heist_worker *self = HEIST_OWNER(heist_worker, thread, thread);
    heist_current_place = &self->place;
    heist_current_waiter = &self->waiter;
    heist_meter_enter(&self->meter, HEIST_EVENT_BUSY);
    self->sched->work(self);
    heist_meter_enter(&self->meter, HEIST_EVENT_ASLEEP);
}

static heist_status start_worker(heist_pool *pool, unsigned index)
{
    heist_affinity pin;
    const heist_affinity *affinity = &pool->allowed;
    if (pool->pinned && pool->layout.real) {
        heist_affinity_only(&pin, processor_of(pool, index));
        affinity = &pin;
    }
    return heist_thread_start(&pool->workers[index].thread, run_worker, pool->stack_size, affinity);
}

/* The pool is closed, and `started` of its workers have a thread. */
static void dismantle(heist_pool *pool, unsigned started)
{
    for (unsigned i = 0; i < started; i++)
        heist_thread_join(&pool->workers[i].thread);
    heist_activities_join(pool);
    if (pool->sched->close)
        pool->sched->close(pool);
    for (unsigned i = 0; i < pool->worker_count; i++) {
        heist_deque_free(&pool->workers[i].deque);
        heist_records_free(&pool->workers[i].records);
        heist_job_free_spares(&pool->workers[i]);
    }
    heist_layout_free(&pool->layout);
    free(pool->localities);
    free(pool->workers);
    free(pool);
}

heist_status heist_pool_create(heist_pool **pool, const heist_pool_options *options)
{
    static const heist_pool_options defaults;
    *pool = NULL;
    options = options ? options : &defaults;
    if (!heist_scheduler_name(options->scheduler) || options->workers > HEIST_MAX_WORKERS ||
        options->stack_size > HEIST_MAX_STACK_SIZE)
        return HEIST_INVALID;
    heist_status status = heist_process_prepare();
    if (status != HEIST_OK)
        return status;
    heist_pool *made = zeroed_lines(sizeof *made);
    if (!made)
        return HEIST_NO_MEMORY;
    status = prepare(made, options);
    unsigned started = 0;
    while (status == HEIST_OK && started < made->worker_count &&
           (status = start_worker(made, started)) == HEIST_OK)
        started++;
    if (status == HEIST_OK) {
        *pool = made;
    } else {
        heist_ledger_close(made);
        dismantle(made, started);
    }
    return status;
}

static heist_status shut_down(heist_pool *pool, heist_shutdown how, heist_time deadline)
{
    if (!heist_pool_is_ours(pool))
        return HEIST_WRONG_PROCESS;
    if (heist_inside(pool))
        return HEIST_DEADLOCK;
    if (how == HEIST_CANCEL) {
        atomic_store_explicit(&pool->ledger.cancelling, true, memory_order_relaxed);
        heist_activities_poke(pool);
    }
    heist_ledger_close(pool);
    return heist_ledger_await(&pool->ledger, deadline);
}

heist_status heist_pool_shutdown(heist_pool *pool, heist_shutdown how, heist_time deadline)
{
    return how == HEIST_DRAIN || how == HEIST_CANCEL ? shut_down(pool, how, deadline)
                                                     : HEIST_INVALID;
}

heist_status heist_pool_destroy(heist_pool *pool)
{
    heist_status status = pool ? shut_down(pool, HEIST_DRAIN, HEIST_NEVER) : HEIST_OK;
    if (pool && status == HEIST_OK)
        dismantle(pool, pool->worker_count);
    return status;
}

unsigned heist_pool_workers(const heist_pool *pool)
{
    return pool->worker_count;
}

heist_scheduler heist_pool_scheduler(const heist_pool *pool)
{
    return pool->scheduler;
}

heist_pool *heist_pool_of(const heist_ctx *heist)
{
    return heist_place_of(heist)->pool;
}

bool heist_cancelled(const heist_ctx *heist)
{
    return heist_ledger_cancelling(&heist_pool_of(heist)->ledger);
}

heist_status heist_pool_counters(const heist_pool *pool, unsigned worker, heist_counters *counters)
{
    if (!heist_pool_is_ours(pool))
        return HEIST_WRONG_PROCESS;
    if (worker >= pool->worker_count)
        return HEIST_INVALID;
    heist_meter_read(&pool->workers[worker].meter, counters);
    return HEIST_OK;
}
