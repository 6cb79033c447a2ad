#include "workloads/catalog.h"

#include <string.h>

const heist_workload *const catalog[] = {
    /* Fork and join. */
    &fib_workload,
    &null_workload,
    /* Waiting, and queues. */
    NULL,
};

const heist_workload *catalog_find(const char *name)
{
    for (const heist_workload *const *row = catalog; *row; row++)
        if (strcmp((*row)->name, name) == 0)
            return *row;
    return NULL;
}
