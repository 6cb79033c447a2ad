/* What a pool keeps of the machine's topology: where to pin workers, and who is near whom. */
#ifndef HEIST_OS_TOPOLOGY_H
#define HEIST_OS_TOPOLOGY_H

#include <heist/pool.h>

/* A processor's NUMA node in the high half, and its last-level cache in the low half. */
typedef uint32_t heist_locality;

typedef enum heist_distance {
    HEIST_SAME_CACHE,
    HEIST_SAME_NODE,
    HEIST_REMOTE
} heist_distance;

static inline heist_distance heist_distance_between(heist_locality a, heist_locality b)
{
    return a == b ? HEIST_SAME_CACHE : a >> 16 == b >> 16 ? HEIST_SAME_NODE : HEIST_REMOTE;
}

/* All zero is a machine on which every processor is equally near. */
typedef struct heist_layout {
    unsigned *processors; /* the kernel's numbers, in pinning order: a core each, then siblings */
    unsigned count;
    heist_locality *localities; /* by the kernel's number */
    unsigned locality_count;
    heist_distance farthest;
    bool real; /* false for a synthetic topology, to which nothing can be bound */
} heist_layout;

/* Loads the topology if it is NULL. */
heist_status heist_layout_read(heist_layout *layout, struct hwloc_topology *topology);
void heist_layout_free(heist_layout *layout);

static inline heist_locality heist_layout_locality(const heist_layout *layout, unsigned processor)
{
    return processor < layout->locality_count ? layout->localities[processor] : 0;
}

#endif
