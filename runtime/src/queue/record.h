/* A recorded fork, and the tree of scopes that says whose descendant it is. */
#ifndef HEIST_QUEUE_RECORD_H
#define HEIST_QUEUE_RECORD_H

#include "queue/list.h"

#include <heist/inline.h>

#include <stdatomic.h>

#define HEIST_NO_WORKER UINT16_MAX

/* Something that one task can wait for: a fork or a group. A scope outlives all below it,
 * because a task joins its forks and groups before it returns. */
typedef struct heist_scope {
    _Atomic(uintptr_t) completion; /* see park/completion.h */
    struct heist_scope *parent;    /* NULL at the top of a job */
    uint32_t depth;
    _Atomic(uint16_t) thief; /* the last worker to steal from it: a hint for the waiter */
    bool has_strays;         /* under `shared` and its lock: see sched/shared.c */
} heist_scope;

static inline void heist_scope_init(heist_scope *scope, heist_scope *parent)
{
    atomic_store_explicit(&scope->completion, 0, memory_order_relaxed);
    atomic_store_explicit(&scope->thief, HEIST_NO_WORKER, memory_order_relaxed);
    scope->has_strays = false;
    scope->parent = parent;
    scope->depth = parent ? parent->depth + 1 : 0;
}

static inline bool heist_scope_is_within(const heist_scope *scope, const heist_scope *ancestor)
{
    while (scope->depth > ancestor->depth)
        scope = scope->parent;
    return scope == ancestor;
}

/* Where the running task is in the tree of work. It travels with a fiber. */
typedef struct heist_strand {
    heist_scope *scope;
    struct heist_group_share *share; /* while a group's children run: see worker/group.h */
} heist_strand;

/* One cache line, which the task's frame follows. The forking worker writes it before the push;
 * after that only its scope's atomic fields and its link change. */
typedef struct heist_record {
    heist_scope scope;
    heist_frame_runner *run;
    heist_link link;   /* in the shared queue, or a list of free records */
    uint64_t serial;   /* how many forks its worker had recorded before it */
    uint32_t position; /* in its worker's deque */
    uint16_t owner;    /* that worker */
    uint8_t size_class;
    bool grouped; /* its parent is a group's scope, and nobody joins it */
} heist_record;

/* A child's own forks have the group's scope as their parent too, but the child joins those. */
static inline bool heist_record_is_in(const heist_record *record, const heist_scope *group)
{
    return record->scope.parent == group && record->grouped;
}

static inline void *heist_record_frame(heist_record *record)
{
    return (char *)record + HEIST_FRAME_ALIGNMENT;
}

static inline heist_record *heist_record_of(void *frame)
{
    return (heist_record *)(void *)((char *)frame - HEIST_FRAME_ALIGNMENT);
}

#endif
