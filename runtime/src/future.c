/* Submitting and starting jobs, and waiting for their futures. */
#include "sched/sched.h"

#include <heist/inline.h>

#include <stdlib.h>
#include <string.h>

#define DEFAULT_ACTIVITY_STACK ((size_t)64 << 10)

static void enqueue(heist_future *job, heist_worker *self)
{
    heist_pool *pool = job->pool;
    job->submitted = true;
    heist_fifo_put(&pool->jobs, &job->link);
    heist_crew_announce(pool, self);
}

/* Submits the job, or starts it if there are `options`. */
static heist_status launch(heist_pool *pool, heist_job *job, void *arg,
                           const heist_start_options *options, heist_future **future)
{
    if (future)
        *future = NULL;
    if (!job || (options && options->stack_size > HEIST_MAX_STACK_SIZE))
        return HEIST_INVALID;
    heist_worker *self = heist_worker_in(pool);
    heist_status status = heist_ledger_admit(pool, self);
    if (status != HEIST_OK)
        return status;
    heist_future *made = heist_job_new(pool, job, arg, future != NULL);
    if (!made)
        status = HEIST_NO_MEMORY;
    else if (options)
        status = pool->sched->start(made, options);
    else
        enqueue(made, self);
    if (status != HEIST_OK) {
        free(made);
        heist_ledger_end(pool, self);
    } else if (future) {
        *future = made;
    }
    return status;
}

heist_status heist_submit(heist_pool *pool, heist_job *job, void *arg, heist_future **future)
{
    return launch(pool, job, arg, NULL, future);
}

heist_status heist_start(heist_pool *pool, heist_job *job, void *arg,
                         const heist_start_options *options, heist_future **future)
{
    heist_start_options chosen = options ? *options : (heist_start_options){0};
    bool shares_a_stack = chosen.compact && pool->scheduler == HEIST_FIBERS;
    if (!chosen.stack_size && !shares_a_stack)
        chosen.stack_size = DEFAULT_ACTIVITY_STACK;
    return launch(pool, job, arg, &chosen, future);
}

/* A fiber need not do this: once it parks, its worker is free to take the job. */
static void run_here_if_waiting(heist_future *future)
{
    heist_worker *self = heist_worker_in(future->pool);
    if (!self || !future->submitted || heist_waiter_self()->host)
        return;
    heist_fifo *jobs = &future->pool->jobs;
    heist_lock_acquire(&jobs->lock);
    bool waiting = heist_fifo_holds(jobs, &future->link);
    if (waiting)
        heist_fifo_remove(jobs, &future->link);
    heist_lock_release(&jobs->lock);
    if (waiting)
        heist_job_run(future, &self->place, self);
}

/* HEIST_OK means that the job has ended, however it did. */
static heist_status await_end(heist_future *future, heist_time deadline, heist_patience patience)
{
    if (heist_job_has_ended(future))
        return HEIST_OK;
    if (future->generation != heist_process_generation)
        return HEIST_WRONG_PROCESS;
    if (deadline == HEIST_NEVER)
        run_here_if_waiting(future);
    heist_lock_acquire(&future->lock);
    heist_waiter *self = heist_waitlist_enter(&future->waiters);
    heist_lock_release(&future->lock);
    if (heist_job_ask_for_signal(future))
        return heist_waitlist_park(&future->waiters, &future->lock, self, deadline, patience);
    heist_waitlist_leave(&future->waiters, &future->lock, self);
    return HEIST_OK;
}

static heist_status outcome(const heist_future *future, int64_t *result)
{
    if (result && future->status == HEIST_OK)
        *result = future->result;
    return future->status;
}

heist_status heist_future_wait_until(heist_future *future, int64_t *result, heist_time deadline)
{
    heist_status status = await_end(future, deadline, HEIST_CANCELLABLE);
    return status == HEIST_OK ? outcome(future, result) : status;
}

heist_status heist_future_wait(heist_future *future, int64_t *result)
{
    return heist_future_wait_until(future, result, HEIST_NEVER);
}

heist_status heist_future_poll(heist_future *future, int64_t *result)
{
    if (heist_job_has_ended(future))
        return outcome(future, result);
    return future->generation == heist_process_generation ? HEIST_BUSY : HEIST_WRONG_PROCESS;
}

heist_status heist_future_cancel(heist_future *future)
{
    if (future->generation != heist_process_generation)
        return HEIST_WRONG_PROCESS;
    return heist_job_abandon(future, HEIST_CANCELLED) ? HEIST_OK : HEIST_TOO_LATE;
}

void heist_future_release(heist_future *future)
{
    if (future)
        heist_job_release(future);
}

/* Returns when none of the jobs is running or ever will be. A future may be NULL. */
static void see_through(heist_future *const *futures, size_t count, heist_time deadline)
{
    heist_status status = HEIST_OK;
    for (size_t i = 0; i < count && status == HEIST_OK; i++)
        if (futures[i])
            status = await_end(futures[i], deadline, HEIST_CANCELLABLE);
    for (size_t i = 0; i < count && status != HEIST_OK; i++)
        if (futures[i])
            heist_job_abandon(futures[i], status);
    for (size_t i = 0; i < count && status != HEIST_OK; i++)
        if (futures[i])
            await_end(futures[i], HEIST_NEVER, HEIST_STEADFAST);
}

static heist_status invoke_calls(heist_pool *pool, heist_call *calls, heist_future **futures,
                                 size_t count, heist_time deadline)
{
    for (size_t i = 0; i < count; i++)
        calls[i].status = heist_submit(pool, calls[i].job, calls[i].arg, &futures[i]);
    see_through(futures, count, deadline);
    heist_status first = HEIST_OK;
    for (size_t i = 0; i < count; i++) {
        if (futures[i])
            calls[i].status = outcome(futures[i], &calls[i].result);
        heist_future_release(futures[i]);
        first = first == HEIST_OK ? calls[i].status : first;
    }
    return first;
}

heist_status heist_invoke(heist_pool *pool, heist_job *job, void *arg, int64_t *result)
{
    heist_call call = {.job = job, .arg = arg};
    heist_future *future;
    if (invoke_calls(pool, &call, &future, 1, HEIST_NEVER) == HEIST_OK && result)
        *result = call.result;
    return call.status;
}

heist_status heist_invoke_all_until(heist_pool *pool, heist_call *calls, size_t count,
                                    heist_time deadline)
{
    if (!count)
        return HEIST_OK;
    heist_future **futures = calloc(count, sizeof *futures);
    if (!futures) {
        for (size_t i = 0; i < count; i++)
            calls[i].status = HEIST_NO_MEMORY;
        return HEIST_NO_MEMORY;
    }
    heist_status status = invoke_calls(pool, calls, futures, count, deadline);
    free(futures);
    return status;
}

heist_status heist_invoke_all(heist_pool *pool, heist_call *calls, size_t count)
{
    return heist_invoke_all_until(pool, calls, count, HEIST_NEVER);
}

/* On the heap, because the caller may be a compact fiber. */
typedef struct invocation {
    heist_frame_runner *run;
    _Alignas(HEIST_FRAME_ALIGNMENT) char frame[];
} invocation;

static int64_t run_invocation(heist_ctx *heist, void *arg)
{
    invocation *copy = arg;
    copy->run(heist, copy->frame);
    return 0;
}

heist_status heist_invoke_frame(heist_pool *pool, heist_frame_runner *run, void *frame, size_t size)
{
    size_t lines = (sizeof(invocation) + size - 1) / HEIST_FRAME_ALIGNMENT + 1;
    invocation *copy = aligned_alloc(HEIST_FRAME_ALIGNMENT, lines * HEIST_FRAME_ALIGNMENT);
    if (!copy)
        return HEIST_NO_MEMORY;
    copy->run = run;
    memcpy(copy->frame, frame, size);
    heist_status status = heist_invoke(pool, run_invocation, copy, NULL);
    memcpy(frame, copy->frame, size);
    free(copy);
    return status;
}
