#include "park/host.h"

#include "os/clock.h"
#include "os/stack.h"
#include "park/block.h"

#include <errno.h>
#include <stdlib.h>

/* A busy worker asks the kernel about descriptors this often. */
#define POLL_PERIOD (50 * HEIST_MICROSECOND)

/* Due fibers are made ready a few at a time, so that each is still in the cache when it runs. */
enum {
    TIMER_BATCH = 64
};

static HEIST_THREAD_LOCAL heist_host *this_host;

static heist_fiber *fiber_of(heist_waiter *waiter)
{
    return HEIST_OWNER(heist_fiber, waiter, waiter);
}

static void make_ready(heist_host *host, heist_turn *turn)
{
    *(host->ready_count++ ? &host->last_ready->next : &host->first_ready) = turn;
    host->last_ready = turn;
}

void heist_host_attach(heist_host *host)
{
    this_host = host;
    host->error_number = &errno;
}

void heist_host_free(heist_host *host)
{
    heist_heap_free(&host->timers);
    heist_poller_free(&host->poller);
}

/* ---- On the fiber ---- */

static char *stack_of(const heist_host *host, const heist_fiber *fiber)
{
    return fiber->stack ? fiber->stack : host->shared_stack;
}

/* On arrival, since the switch away from a fiber can still overflow its stack. */
static inline void take_over(heist_host *host, heist_fiber *fiber)
{
    char *stack = stack_of(host, fiber);
    heist_current_guard = (heist_guard){stack - HEIST_GUARD_SIZE, stack};
    heist_current_waiter = &fiber->waiter;
    host->running = fiber;
    heist_meter_count(&host->meter->fiber_switches);
    heist_meter_trace(host->meter, HEIST_EVENT_SWITCH, (uintptr_t)fiber);
}

static heist_context *enter(heist_context *base, heist_context *context)
{
    heist_fiber *fiber = HEIST_OWNER(heist_fiber, context, context);
    take_over(fiber->waiter.host, fiber);
    fiber->body(fiber);
    fiber->ended = true;
    return base;
}

/* Going straight to the next fiber saves a switch. And where both stopped in the same calls, the
 * processor predicts the returns from them. Only the worker's own stack can swap compact fibers. */
static inline heist_context *successor(heist_host *host)
{
    return host->turns && host->ready_count &&
                   HEIST_OWNER(heist_fiber, turn, host->first_ready)->stack
               ? &heist_host_next(host)->context
               : &host->base;
}

static inline void switch_out(heist_host *host, heist_fiber *fiber)
{
    int error_number = *host->error_number;
    heist_strand strand = *host->strand;
    heist_context *next = successor(host);
    if (next != &fiber->context)
        heist_context_switch(&fiber->context, next);
    take_over(host, fiber);
    *host->strand = strand;
    *host->error_number = error_number;
}

static void stop_timer(heist_host *host, heist_fiber *fiber)
{
    heist_heap_remove(&host->timers, &fiber->timer);
    host->timer_count--;
    fiber->timed = false;
}

void heist_host_suspend(heist_waiter *self, heist_time deadline)
{
    heist_host *host = self->host;
    heist_fiber *fiber = fiber_of(self);
    if (deadline != HEIST_NEVER) {
        fiber->timed = heist_heap_reserve(&host->timers, host->timer_count + 1);
        if (fiber->timed) {
            heist_heap_add(&host->timers, &fiber->timer, deadline);
            host->timer_count++;
        } else { /* without memory for a timer, it watches the clock itself, turn by turn */
            heist_waiter_wake(self, HEIST_POKED);
        }
    }
    switch_out(host, fiber);
    if (fiber->timed)
        stop_timer(host, fiber);
}

void heist_host_yield(heist_waiter *self)
{
    make_ready(self->host, &fiber_of(self)->turn);
    switch_out(self->host, fiber_of(self));
}

heist_status heist_host_await_descriptor(heist_waiter *self, int fd, short events,
                                         heist_time deadline)
{
    heist_watch *watch = &fiber_of(self)->watch;
    *watch = (heist_watch){.waiter = self, .fd = fd, .events = (uint16_t)events};
    heist_status status = heist_poller_add(&self->host->poller, watch);
    if (status != HEIST_OK)
        return status == HEIST_TOO_LATE ? HEIST_OK : status;
    /* The signal comes from this same thread, so it cannot cross with a time-out. */
    status = heist_block(self, deadline, HEIST_CANCELLABLE, false);
    if (status != HEIST_OK)
        heist_poller_remove(&self->host->poller, watch);
    return watch->closed ? HEIST_CLOSED : status;
}

/* ---- On any thread ---- */

void heist_host_resume(heist_host *host, heist_waiter *waiter)
{
    if (host == this_host)
        make_ready(host, &fiber_of(waiter)->turn);
    else
        heist_inbox_post(&host->inbox, &fiber_of(waiter)->turn);
}

/* ---- On the worker's own stack ---- */

void heist_host_adopt(heist_host *host, heist_fiber *fiber, char *stack, heist_fiber_body *body)
{
    fiber->waiter = (heist_waiter){.host = host, .cancelling = host->inbox.owner->cancelling};
    fiber->stack = stack;
    fiber->body = body;
    fiber->begun = fiber->ended = fiber->timed = false;
    fiber->saved = NULL;
    fiber->saved_capacity = 0;
    heist_list_append(&host->alive, &fiber->alive);
}

static size_t live_bytes(const heist_host *host, const heist_fiber *compact)
{
    return (size_t)(host->shared_end - (char *)compact->context.pointer);
}

static bool evict(heist_host *host, heist_fiber *occupant)
{
    size_t size = live_bytes(host, occupant);
    if (size > occupant->saved_capacity || size < occupant->saved_capacity / 4) {
        char *saved = realloc(occupant->saved, size);
        if (!saved)
            return false;
        occupant->saved = saved;
        occupant->saved_capacity = size;
    }
    heist_context_save(&occupant->context, occupant->saved, size);
    return true;
}

static bool move_in(heist_host *host, heist_fiber *compact)
{
    if (host->occupant == compact)
        return true;
    if (host->occupant && !evict(host, host->occupant))
        return false;
    if (compact->begun)
        heist_context_restore(&compact->context, compact->saved, live_bytes(host, compact));
    host->occupant = compact;
    return true;
}

static char *stack_end(const heist_host *host, heist_fiber *fiber)
{
    return fiber->stack ? (char *)fiber : host->shared_end;
}

static void bury(heist_host *host, heist_fiber *fiber)
{
    heist_list_remove(&host->alive, &fiber->alive);
    heist_context_destroy(&fiber->context, stack_end(host, fiber));
    if (!fiber->stack) {
        host->occupant = NULL;
        free(fiber->saved);
    }
}

heist_fiber *heist_host_run(heist_host *host, heist_fiber *fiber)
{
    if (!fiber->stack && !move_in(host, fiber)) {
        make_ready(host, &fiber->turn); /* until there is memory, or the occupant has ended */
        return NULL;
    }
    heist_guard own_guard = heist_current_guard;
    if (fiber->begun) {
        heist_context_switch(&host->base, &fiber->context);
    } else {
        fiber->begun = true;
        heist_context_start(&host->base, &fiber->context, stack_of(host, fiber),
                            stack_end(host, fiber), enter);
    }
    heist_current_waiter = host->inbox.owner;
    heist_current_guard = own_guard;
    heist_meter_trace(host->meter, HEIST_EVENT_SWITCH, 0);
    if (!host->running->ended)
        return NULL;
    bury(host, host->running);
    return host->running;
}

static void collect_mail(heist_host *host)
{
    heist_turn *oldest = NULL;
    for (heist_turn *turn = heist_inbox_collect(&host->inbox), *next; turn; turn = next) {
        next = turn->next;
        turn->next = oldest;
        oldest = turn;
    }
    for (; oldest; oldest = oldest->next)
        make_ready(host, oldest);
}

static void fire_timers(heist_host *host, heist_time now)
{
    for (int i = 0; i < TIMER_BATCH && host->timer_count; i++) {
        heist_heap_entry *timer = heist_heap_first(&host->timers);
        if (timer->due > now)
            return;
        heist_fiber *fiber = HEIST_OWNER(heist_fiber, timer, timer);
        stop_timer(host, fiber);
        heist_waiter_wake(&fiber->waiter, HEIST_POKED);
    }
}

void heist_host_poll(heist_host *host)
{
    if (heist_inbox_has_mail(&host->inbox))
        collect_mail(host);
    if (host->timer_count || host->poller.watch_count) {
        heist_time now = heist_now();
        fire_timers(host, now);
        if (host->poller.watch_count && (!host->ready_count || now >= host->next_poll)) {
            heist_poller_poll(&host->poller, now);
            host->next_poll = now + POLL_PERIOD;
        }
    }
    /* Once is enough: a fiber that parks later reads the flag first. */
    if (!host->has_cancelled && heist_waiter_cancelled(host->inbox.owner)) {
        host->has_cancelled = true;
        for (heist_link *link = host->alive.first; link; link = link->next)
            heist_waiter_wake(&HEIST_OWNER(heist_fiber, alive, link)->waiter, HEIST_POKED);
    }
}

void heist_host_sleep(heist_host *host, heist_time deadline)
{
    if (!heist_inbox_leave(&host->inbox))
        return;
    if (host->timer_count)
        deadline = heist_earlier(deadline, heist_heap_first(&host->timers)->due);
    heist_waiter *self = host->inbox.owner;
    heist_inbox_return(&host->inbox, host->poller.watch_count
                                         ? heist_poller_park(&host->poller, self, deadline)
                                         : heist_waiter_park(self, deadline));
}
