/* The built-in workloads. A new one is a file, a line here and a row in catalog.c. */
#ifndef HEIST_CATALOG_H
#define HEIST_CATALOG_H

#include "workloads/workload.h"

/* In the order in which they are listed. Ends at NULL. */
extern const heist_workload *const catalog[];

/* NULL if there is none of that name. */
const heist_workload *catalog_find(const char *name);

/* Fork and join. */
extern const heist_workload range_sum_workload;
extern const heist_workload array_sum_workload;
extern const heist_workload split_action_workload;
extern const heist_workload topk_workload;
extern const heist_workload status_refresh_workload;
extern const heist_workload fib_workload;
extern const heist_workload nqueens_workload;
extern const heist_workload skynet_workload;
extern const heist_workload loop_workload;
extern const heist_workload mergesort_workload;
extern const heist_workload matmul_workload;
extern const heist_workload uts_workload;
extern const heist_workload null_workload;

/* Waiting, and queues. */
extern const heist_workload sleepers_workload;
extern const heist_workload parked_workload;
extern const heist_workload source_check_workload;
extern const heist_workload spawn_workload;
extern const heist_workload yield_workload;
extern const heist_workload pingpong_workload;
extern const heist_workload submit_workload;
extern const heist_workload queue_basic_workload;
extern const heist_workload queue_fast_workload;
extern const heist_workload queue_ordered_workload;
extern const heist_workload queue_delay_workload;
extern const heist_workload queue_rate_workload;

#endif
