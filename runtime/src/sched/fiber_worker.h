/* What `fibers` adds to a worker. fibers.c runs it; starts.c decides where activities live. */
#ifndef HEIST_SCHED_FIBER_WORKER_H
#define HEIST_SCHED_FIBER_WORKER_H

#include "fiber/stacks.h"
#include "park/host.h"
#include "sched/sched.h"

/* Stack sizes double from 16 KiB to 1 GiB. */
enum {
    HEIST_SMALLEST_STACK = 16 << 10,
    HEIST_STACK_CLASSES = 17,
    HEIST_RESERVE = HEIST_STACK_CLASSES /* one large stack, for when the kernel refuses more */
};

static inline uint8_t heist_stack_class(size_t size)
{
    uint8_t stack_class = 0;
    while ((size_t)HEIST_SMALLEST_STACK << stack_class < size)
        stack_class++;
    return stack_class;
}

/* A fiber with its one piece of work. */
typedef struct heist_task_fiber {
    heist_fiber fiber;
    heist_worker *worker;
    heist_work work;
    uint8_t stack_class;
    bool activity;
} heist_task_fiber;

typedef struct heist_fiber_worker {
    heist_host host;
    heist_stacks stacks[HEIST_RESERVE + 1];
    char *own_stacks;              /* a mapping outside the depots, so that these can empty */
    uint8_t task_class;            /* of the large stacks */
    unsigned next_relief;          /* the worker that it next compares its load with */
    heist_time holding_back_since; /* from taking a busy worker's activities; or 0 */
    uint64_t switches_at_rest;     /* these two say when to give back unused stacks' pages */
    heist_time trim_at;
    /* What other workers use. */
    HEIST_OWN_LINE heist_fifo starts;          /* activities that have not begun */
    HEIST_OWN_LINE _Atomic(size_t) activities; /* that have, and have not ended */
    _Atomic(bool) searching;
    _Atomic(unsigned) outside_starts; /* on the first worker: deals outsiders' activities round */
} heist_fiber_worker;

#endif
