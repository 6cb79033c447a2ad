/* A worker as the home of fibers: it switches to them, keeps the ready ones in order, and wakes
 * them for timers, descriptors and cancellation. Other threads touch only its inbox. What a
 * fiber runs, and where its stack comes from, is the scheduler's business. */
#ifndef HEIST_PARK_HOST_H
#define HEIST_PARK_HOST_H

#include "fiber/context.h"
#include "os/cpu.h"
#include "park/inbox.h"
#include "park/meter.h"
#include "park/poller.h"
#include "queue/heap.h"
#include "queue/record.h"

typedef struct heist_fiber heist_fiber;
typedef void heist_fiber_body(heist_fiber *fiber);

struct heist_fiber {
    heist_waiter waiter;
    heist_turn turn;
    heist_context context;
    char *stack; /* its lowest byte; NULL for a compact fiber */
    heist_fiber_body *body;
    bool begun, ended, timed;
    heist_link alive;
    heist_heap_entry timer;
    heist_watch watch;
    char *saved; /* a compact fiber's live bytes, while another has the shared stack */
    size_t saved_capacity;
};

typedef struct heist_host {
    heist_context base; /* the worker's own stack, where the scheduler runs */
    heist_turn *first_ready, *last_ready;
    size_t ready_count;
    unsigned turns;       /* that fibers may still take before the scheduler has to run */
    heist_fiber *running; /* or the last that was */
    heist_list alive;
    heist_heap timers;
    size_t timer_count;
    heist_poller poller;
    heist_time next_poll;
    bool alone;         /* nothing that it waits for can be running beside it */
    bool has_cancelled; /* every fiber has been told */
    heist_meter *meter;
    int *error_number; /* the thread's errno; each fiber has its own value of this and the next */
    heist_strand *strand;
    char *shared_stack; /* the compact fibers' */
    char *shared_end;
    heist_fiber *occupant; /* whose frames are on it */
    HEIST_OWN_LINE heist_inbox inbox;
} heist_host;

/* On the worker's thread, whose waiter is `inbox.owner`, before anything below. */
void heist_host_attach(heist_host *host);
void heist_host_free(heist_host *host);

/* `fiber` lies at the upper end of `stack`, or anywhere if that is NULL and it is compact. */
void heist_host_adopt(heist_host *host, heist_fiber *fiber, char *stack, heist_fiber_body *body);

/* Runs the fiber. While there are `turns`, one that parks switches straight to the next that is
 * ready. Returns the last one if that has ended and may be freed, and otherwise NULL. */
heist_fiber *heist_host_run(heist_host *host, heist_fiber *fiber);

/* Makes ready the fibers whose wait is over. */
void heist_host_poll(heist_host *host);

/* The fiber that has been ready the longest. There must be one, and a turn for it. */
static inline heist_fiber *heist_host_next(heist_host *host)
{
    heist_turn *turn = host->first_ready;
    host->first_ready = turn->next;
    host->ready_count--;
    host->turns--;
    return HEIST_OWNER(heist_fiber, turn, turn);
}

/* Sleeps in the kernel until a fiber may be ready, a poke, or the deadline. */
void heist_host_sleep(heist_host *host, heist_time deadline);

static inline bool heist_host_may_spin(heist_host *host)
{
    return !host->alone && !host->inbox.owner->beside_waker && !host->ready_count &&
           !heist_inbox_has_mail(&host->inbox);
}

/* By a fiber, given its own waiter. */
void heist_host_yield(heist_waiter *self);
heist_status heist_host_await_descriptor(heist_waiter *self, int fd, short events,
                                         heist_time deadline);

#endif
