#include "workloads/catalog.h"

#include <string.h>

const heist_workload *const catalog[] = {
    /* Fork and join. */
    &range_sum_workload,
    &array_sum_workload,
    &split_action_workload,
    &topk_workload,
    &status_refresh_workload,
    &fib_workload,
    &nqueens_workload,
    &skynet_workload,
    &loop_workload,
    &mergesort_workload,
    &matmul_workload,
    &uts_workload,
    &null_workload,
    /* Waiting, and queues. */
    &sleepers_workload,
    &parked_workload,
    &source_check_workload,
    &spawn_workload,
    &yield_workload,
    &pingpong_workload,
    &submit_workload,
    &queue_basic_workload,
    &queue_fast_workload,
    &queue_ordered_workload,
    &queue_delay_workload,
    &queue_rate_workload,
    NULL,
};

const heist_workload *catalog_find(const char *name)
{
    for (const heist_workload *const *row = catalog; *row; row++)
        if (strcmp((*row)->name, name) == 0)
            return *row;
    return NULL;
}
