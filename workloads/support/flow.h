/* What the queue workloads share: producers put items 1..size through one queue, one at a time,
 * and consumers take them. It proves that each arrived exactly once, and measures the rate, the
 * backlog and the latency. A workload gives the kind of queue and the head count. */
#ifndef HEIST_SUPPORT_FLOW_H
#define HEIST_SUPPORT_FLOW_H

#include "workloads/workload.h"

/* Rows of a heist_param table. */
/* clang-format off */
#define FLOW_PARAMS                                                                             \
    {"capacity", HEIST_PARAM_INTEGER, "1024", "items that the queue holds", 1, 1e9, NULL},      \
    {"gap", HEIST_PARAM_DURATION, "0", "a producer's pause after each item", 0, 86400, NULL},   \
    {"work", HEIST_PARAM_DURATION, "0", "computing that each item costs", 0, 3600, NULL}
#define FLOW_CONSUMERS_PARAM(preset) \
    {"consumers", HEIST_PARAM_INTEGER, preset, "activities that take", 1, 100000, NULL}

/* The part of a heist_workload that is the same for all. */
#define FLOW_HOOKS                                                                              \
    .version = HEIST_WORKLOAD_VERSION, .max_size = UINT32_MAX, .reset = flow_reset,             \
    .drive = flow_drive, .finish = flow_finish, .expect = flow_expect, .teardown = flow_teardown
/* clang-format on */

/* A queue, with whatever its workload keeps beside it. */
typedef struct flow_queue_kind {
    heist_status (*create)(heist_trial *trial, size_t capacity, void **queue);
    void (*destroy)(void *queue);
    heist_status (*put)(void *queue, uintptr_t item);
    /* `*item` comes in as the last that this consumer took, or NULL. */
    heist_status (*take)(void *queue, void **item);
    void (*close)(void *queue);
    size_t (*length)(void *queue);
    /* Further checks and metrics, once each item is known to have arrived. May be NULL. */
    void (*finish)(void *queue);
    /* Each consumer must see each producer's items in the order in which they were put. */
    bool keeps_order;
} flow_queue_kind;

extern const flow_queue_kind flow_blocking_queue;

/* For a `setup` hook. One of the two counts is 1. */
void flow_setup(heist_trial *trial, const flow_queue_kind *kind, int64_t producers,
                int64_t consumers);

/* A `validate` hook for the workloads that have `consumers`. */
void flow_validate_consumers(heist_trial *trial);

void flow_reset(heist_trial *trial);
void flow_drive(heist_trial *trial);
void flow_finish(heist_trial *trial);
void flow_expect(heist_trial *trial);
void flow_teardown(heist_trial *trial);

#endif
