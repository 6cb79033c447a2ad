/* A pool's events, for profilers. A tracer costs the inline fork nothing.
 *
 * Under `serial`, a traced pool reports every fork, and runs its child at once: FORK, BEGIN, the
 * child's events, END. That is the whole fork-join graph in depth-first order. Under the other
 * schedulers only recorded forks are reported, so that tracing does not change the schedule. */
#ifndef HEIST_TRACE_H
#define HEIST_TRACE_H

#include <heist/base.h>

/* `id` names a fork, job or group while it lives, and is reused afterwards. */
typedef enum heist_event {
    HEIST_EVENT_FORK,       /* fork `id` was recorded */
    HEIST_EVENT_GROUP_FORK, /* a child of group `id` was recorded */
    HEIST_EVENT_BEGIN,      /* fork or job `id`, or a child of group `id`, begins */
    HEIST_EVENT_END,        /* and has returned */
    HEIST_EVENT_JOIN,       /* the running task joins fork `id`, or waits for group `id` */
    HEIST_EVENT_JOINED,     /* and goes on */
    HEIST_EVENT_STEAL,      /* the next task to begin was forked by worker `id` */
    /* The worker enters a state, as counted in heist_counters. */
    HEIST_EVENT_BUSY,
    HEIST_EVENT_SEARCHING,
    HEIST_EVENT_ASLEEP,
    HEIST_EVENT_BLOCKED,
    HEIST_EVENT_SWITCH, /* the worker switches to fiber `id`; 0 is its own scheduling loop */
} heist_event;

typedef struct heist_tracer {
    /* Called on the worker that the event happens to. It must not call libheist, except for
     * heist_now. */
    void (*event)(void *arg, unsigned worker, heist_event event, uintptr_t id);
    void *arg;
} heist_tracer;

#endif
