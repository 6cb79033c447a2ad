/* The machine that results came from, without host names or local paths. */
#ifndef HARNESS_RESULTS_MACHINE_H
#define HARNESS_RESULTS_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct machine {
    char kind[96]; /* one word, equal on machines whose times can be pooled */
    char cpu[128];
    char architecture[32];
    char system[96]; /* "Linux 6.1.0" */
    unsigned packages, numa_nodes, cores, hardware_threads;
    unsigned usable_threads; /* under affinity, cpuset and CPU quota: what `max` means */
    int64_t cache_bytes;     /* one cache of the last level */
    int64_t memory_bytes;
} machine;

/* Describes this machine, in about 2 ms. The runtime knows `usable_threads`. */
machine machine_describe(unsigned usable_threads);

/* Whether their times can be pooled. */
bool machines_alike(const machine *a, const machine *b);

/* One line for people; the caller frees. */
char *machine_label(const machine *host);

#endif
