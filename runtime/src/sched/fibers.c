/* `fibers`: stealing workers that run each piece of work on a fiber, so that a task that waits
 * parks and its worker goes on. The worker's own stack holds only this loop. A fiber that ends
 * leaves its stack for the next, so work that never waits keeps reusing one. */
#include "os/clock.h"
#include "os/stack.h"
#include "park/completion.h"
#include "sched/deques.h"
#include "sched/run.h"
#include "sched/search.h"
#include "sched/starts.h"

#include <stdlib.h>
#include <string.h>

enum {
    TURNS_PER_ROUND = 64, /* then timers, descriptors and new work are looked at */
    STARTS_PER_ROUND = 32,
    ROUNDS_PER_RELIEF = 64,
    OWN_STACKS = 2, /* the reserve, and the one that compact fibers share */
    LINGER_PAUSES = 32,
    STAGGER_STEPS = 16,
    STAGGER_BYTES = 64,
};

/* How long a worker rests before it gives unused stacks' pages back to the kernel. */
#ifndef HEIST_TRIM_DELAY
#define HEIST_TRIM_DELAY HEIST_SECOND
#endif

/* How often it asks the kernel again for a stack that was refused. */
#define STACK_RETRY HEIST_MILLISECOND

static void carry_out(heist_worker *self, heist_place *place, heist_work work)
{
    if (work.record)
        heist_record_run(self, place, work.record, 0);
    else
        heist_job_run(work.job, place, self);
}

static void body(heist_fiber *fiber)
{
    heist_task_fiber *task = HEIST_OWNER(heist_task_fiber, fiber, fiber);
    heist_worker *self = task->worker;
    /* A thief would follow pointers into a compact fiber's frames, and a join would tie up the
     * reserve. */
    bool forks = fiber->stack && task->stack_class != HEIST_RESERVE;
    carry_out(self, forks ? &self->place : &self->calling_place, task->work);
}

static void count_activity(heist_fiber_worker *fibers, int change)
{
    size_t count = atomic_load_explicit(&fibers->activities, memory_order_relaxed);
    atomic_store_explicit(&fibers->activities, count + (size_t)change, memory_order_relaxed);
}

static void run(heist_fiber_worker *fibers, heist_fiber *fiber)
{
    heist_fiber *ended = heist_host_run(&fibers->host, fiber);
    if (!ended)
        return;
    heist_task_fiber *task = HEIST_OWNER(heist_task_fiber, fiber, ended);
    if (task->activity)
        count_activity(fibers, -1);
    if (task->fiber.stack)
        heist_stacks_give_back(&fibers->stacks[task->stack_class], task->fiber.stack);
    else
        free(task);
}

/* At the stack's upper end, but staggered: at one offset in every page, fibers would all compete
 * for the same few sets of the cache. */
static heist_task_fiber *fiber_on(char *stack, uint8_t stack_class)
{
    size_t stagger =
        (size_t)((uint64_t)(uintptr_t)stack * 0x9E3779B97F4A7C15U >> 32) % STAGGER_STEPS;
    size_t below_end = (sizeof(heist_task_fiber) / STAGGER_BYTES + 1 + stagger) * STAGGER_BYTES;
    return (void *)(stack + ((size_t)HEIST_SMALLEST_STACK << stack_class) - below_end);
}

static inline void run_round(heist_worker *self);

/* Work that was refused a stack takes the reserve. While that is in use and the work has no future
 * to carry the error, the worker's fibers go on: one of them may be what the user waits for. */
static __attribute__((cold)) char *await_stack(heist_worker *self, uint8_t *stack_class)
{
    heist_fiber_worker *fibers = self->fibers;
    while (!fibers->stacks[HEIST_RESERVE].kept_count) {
        if (!fibers->host.ready_count && !heist_fifo_length(&fibers->starts))
            heist_host_sleep(&fibers->host, heist_after(STACK_RETRY));
        run_round(self);
        char *stack = heist_stacks_take(&fibers->stacks[fibers->task_class]);
        if (stack)
            return stack;
    }
    *stack_class = HEIST_RESERVE;
    return heist_stacks_take(&fibers->stacks[HEIST_RESERVE]);
}

static void begin(heist_worker *self, heist_work work)
{
    heist_fiber_worker *fibers = self->fibers;
    bool activity = work.job && !work.job->submitted;
    uint8_t stack_class = activity ? work.job->stack_class : fibers->task_class;
    heist_task_fiber *task = activity ? work.job->compact : NULL;
    char *stack = NULL;
    if (!task) {
        heist_stacks *stacks = &fibers->stacks[stack_class];
        stack = activity ? heist_stacks_draw(stacks) : heist_stacks_take(stacks);
        if (!stack && work.job && work.job->watched && !fibers->stacks[HEIST_RESERVE].kept_count) {
            heist_job_abandon(work.job, HEIST_NO_STACK);
            heist_job_run(work.job, &self->calling_place, self);
            return;
        }
        stack = stack ? stack : await_stack(self, &stack_class);
        task = fiber_on(stack, activity ? stack_class : fibers->task_class);
    }
    heist_host_adopt(&fibers->host, &task->fiber, stack, body);
    task->worker = self;
    task->work = work;
    task->stack_class = stack_class;
    task->activity = activity;
    if (activity)
        count_activity(fibers, 1);
    run(fibers, &task->fiber);
}

static bool found_job(heist_work *work, heist_future *job)
{
    *work = (heist_work){.job = job};
    return job != NULL;
}

static bool look(heist_worker *self, heist_work *work, bool patient)
{
    heist_host *host = &self->fibers->host;
    heist_host_poll(host);
    *work = (heist_work){NULL, NULL};
    bool found = host->ready_count || found_job(work, heist_starts_take(self)) ||
                 heist_deques_look(self, work, patient) ||
                 (patient && found_job(work, heist_starts_steal(self)));
    /* Before the search ends, so that the last searcher sees the activities left here. */
    if (found)
        atomic_store_explicit(&self->fibers->searching, false, memory_order_seq_cst);
    return found;
}

/* Fibers that trade with another worker's are often woken within a microsecond, which is too
 * soon to be worth telling the whole pool that this worker is idle. */
static bool linger(heist_fiber_worker *fibers)
{
    if (!heist_host_may_spin(&fibers->host) ||
        !atomic_load_explicit(&fibers->activities, memory_order_relaxed))
        return false;
    for (int i = 0; i < LINGER_PAUSES; i++) {
        if (heist_inbox_has_mail(&fibers->host.inbox))
            return true;
        heist_cpu_relax();
    }
    return false;
}

/* Several at a time, so that a fiber that waits for them all is not woken after each. */
static void begin_activities(heist_worker *self)
{
    heist_work work;
    for (int i = 0; i < STARTS_PER_ROUND && found_job(&work, heist_starts_take(self)); i++)
        begin(self, work);
}

static inline void run_round(heist_worker *self)
{
    heist_fiber_worker *fibers = self->fibers;
    heist_host *host = &fibers->host;
    begin_activities(self);
    heist_host_poll(host);
    for (host->turns = TURNS_PER_ROUND; host->turns && host->ready_count;)
        run(fibers, heist_host_next(host));
    host->turns = 0;
}

static void work(heist_worker *self)
{
    heist_fiber_worker *fibers = self->fibers;
    heist_host *host = &fibers->host;
    heist_host_attach(host);
    heist_work found;
    if (!heist_search(self, &found))
        return;
    for (unsigned round = 1;; round++) {
        if (found.record || found.job)
            begin(self, found);
        /* A worker whose fibers keep each other busy never searches, yet one of them may be waiting
         * for an activity that is stuck behind another worker's long task. */
        if (round % ROUNDS_PER_RELIEF == 0 && found_job(&found, heist_starts_steal(self)))
            begin(self, found);
        run_round(self);
        if (!heist_deques_look_near(self, &found) && !host->ready_count &&
            !heist_fifo_length(&fibers->starts) && !linger(fibers)) {
            atomic_store_explicit(&fibers->searching, true, memory_order_seq_cst);
            if (!heist_search(self, &found))
                return;
        }
    }
}

static heist_depot *depot_to_trim(heist_pool *pool)
{
    for (int i = 0; i < HEIST_STACK_CLASSES; i++)
        if (heist_depot_holds_pages(&pool->depots[i]))
            return &pool->depots[i];
    return NULL;
}

/* A burst of fibers leaves stacks behind. They go back a batch at a time, between looks for work,
 * once this worker has run no fiber for a while. */
static void rest(heist_worker *self)
{
    heist_fiber_worker *fibers = self->fibers;
    uint64_t switches = atomic_load_explicit(&self->meter.fiber_switches, memory_order_relaxed);
    if (switches != fibers->switches_at_rest) {
        fibers->switches_at_rest = switches;
        fibers->trim_at = heist_after(HEIST_TRIM_DELAY);
    }
    bool due = heist_passed(fibers->trim_at), keeps = false;
    for (int i = 0; i < HEIST_STACK_CLASSES; i++) {
        heist_stacks_cancel_promises(&fibers->stacks[i]);
        if (due)
            heist_stacks_keep_none(&fibers->stacks[i]);
        keeps |= fibers->stacks[i].kept_count != 0;
    }
    heist_depot *depot = depot_to_trim(self->place.pool);
    if (depot && due)
        heist_depot_trim(depot);
    else
        heist_host_sleep(&fibers->host, depot || keeps ? fibers->trim_at : HEIST_NEVER);
}

/* A group's children that are still here run in place. For the rest the fiber parks, and its
 * worker takes them up like any other work. */
static void await(heist_worker *self, heist_scope *scope, uint64_t since)
{
    (void)since;
    heist_record *child = heist_deque_pop(&self->deque, 0, scope);
    if (child)
        heist_record_run(self, &self->place, child, 0);
    heist_waiter *waiter = heist_waiter_self();
    if (heist_completion_watch(&scope->completion, waiter))
        heist_waiter_await_signal(waiter, 0);
}

static heist_status open_worker(heist_worker *worker)
{
    heist_pool *pool = worker->place.pool;
    heist_fiber_worker *fibers = aligned_alloc(HEIST_CACHE_LINE, sizeof *fibers);
    if (!fibers)
        return HEIST_NO_MEMORY;
    memset(fibers, 0, sizeof *fibers);
    worker->fibers = fibers;
    fibers->searching = true; /* its thread may be slow to start, but it is not busy */
    for (int i = 0; i < HEIST_STACK_CLASSES; i++)
        fibers->stacks[i].depot = &pool->depots[i];
    fibers->task_class = heist_stack_class(pool->stack_size);
    heist_host *host = &fibers->host;
    host->inbox.owner = &worker->waiter;
    host->meter = &worker->meter;
    host->strand = &worker->strand;
    host->alone = pool->worker_count == 1 || pool->processors == 1;
    size_t size = pool->depots[fibers->task_class].size;
    fibers->own_stacks = heist_stacks_map(size, OWN_STACKS);
    if (!fibers->own_stacks)
        return HEIST_NO_STACK;
    heist_stacks_give_back(&fibers->stacks[HEIST_RESERVE],
                           heist_stacks_at(fibers->own_stacks, size, 0));
    host->shared_stack = heist_stacks_at(fibers->own_stacks, size, 1);
    host->shared_end = host->shared_stack + size;
    return HEIST_OK;
}

static heist_status open_pool(heist_pool *pool)
{
    pool->depots = calloc(HEIST_STACK_CLASSES, sizeof *pool->depots);
    if (!pool->depots)
        return HEIST_NO_MEMORY;
    for (int i = 0; i < HEIST_STACK_CLASSES; i++)
        pool->depots[i].size = (size_t)HEIST_SMALLEST_STACK << i;
    heist_status status = HEIST_OK;
    for (unsigned i = 0; i < pool->worker_count && status == HEIST_OK; i++)
        status = open_worker(&pool->workers[i]);
    return status;
}

static void close_pool(heist_pool *pool)
{
    for (unsigned i = 0; i < pool->worker_count && pool->workers[i].fibers; i++) {
        heist_fiber_worker *fibers = pool->workers[i].fibers;
        if (fibers->own_stacks)
            heist_stacks_unmap(fibers->own_stacks, pool->depots[fibers->task_class].size,
                               OWN_STACKS);
        heist_host_free(&fibers->host);
        free(fibers);
    }
    for (int i = 0; pool->depots && i < HEIST_STACK_CLASSES; i++)
        heist_depot_free(&pool->depots[i]);
    free(pool->depots);
}

const heist_sched heist_fibers_sched = {
    .name = "fibers",
    .records_forks = true,
    .pop = heist_deques_pop,
    .steal = heist_deques_steal,
    .await = await,
    .work = work,
    .look = look,
    .sees_more = heist_starts_waiting,
    .rest = rest,
    .start = heist_starts_add,
    .open = open_pool,
    .close = close_pool,
};
