#include "os/topology.h"

#include "os/affinity.h"
#include "os/quota.h"

#include <hwloc.h>
#include <stdlib.h>

heist_status heist_topology_load(hwloc_topology_t *topology)
{
    if (hwloc_topology_init(topology) != 0)
        return HEIST_NO_MEMORY;
    /* Without both flags hwloc ignores the affinity mask. */
    if (hwloc_topology_set_flags(*topology, HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING |
                                                HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM) == 0 &&
        hwloc_topology_load(*topology) == 0)
        return HEIST_OK;
    hwloc_topology_destroy(*topology);
    *topology = NULL;
    return HEIST_SYSTEM;
}

/* A topology that the caller loaded need not be restricted to the affinity mask. */
static hwloc_bitmap_t usable_set(hwloc_topology_t topology)
{
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    if (!set)
        return NULL;
    if (!hwloc_topology_is_thissystem(topology) ||
        hwloc_get_cpubind(topology, set, HWLOC_CPUBIND_PROCESS) != 0)
        hwloc_bitmap_fill(set);
    if (hwloc_bitmap_and(set, set, hwloc_topology_get_allowed_cpuset(topology)) == 0 &&
        !hwloc_bitmap_iszero(set))
        return set;
    hwloc_bitmap_free(set);
    return NULL;
}

unsigned heist_usable_cores(hwloc_topology_t topology)
{
    hwloc_bitmap_t set = topology ? usable_set(topology) : NULL;
    heist_affinity allowed;
    unsigned cores = set ? (unsigned)hwloc_bitmap_weight(set) : heist_affinity_read(&allowed);
    hwloc_bitmap_free(set);
    if (topology && !hwloc_topology_is_thissystem(topology))
        return cores;
    unsigned quota = heist_cpu_quota("/proc/self");
    return quota < cores ? quota : cores;
}

static heist_locality locality_of(hwloc_obj_t processor)
{
    unsigned cache = 0;
    for (hwloc_obj_t above = processor->parent; above; above = above->parent)
        if (hwloc_obj_type_is_dcache(above->type))
            cache = above->logical_index;
    unsigned node = (unsigned)hwloc_bitmap_first(processor->nodeset);
    return node << 16 | (cache & 0xffff);
}

/* How many usable processors of the same core come before this one. */
static unsigned rank_in_core(hwloc_obj_t processor, hwloc_const_bitmap_t usable)
{
    unsigned rank = 0;
    if (processor->parent->type == HWLOC_OBJ_CORE)
        for (hwloc_obj_t before = processor->prev_sibling; before; before = before->prev_sibling)
            rank += hwloc_bitmap_isset(usable, before->os_index) != 0;
    return rank;
}

static void fill(heist_layout *layout, hwloc_topology_t topology, hwloc_const_bitmap_t usable)
{
    unsigned placed = 0;
    for (unsigned rank = 0; placed < layout->count; rank++) {
        hwloc_obj_t processor = NULL;
        while ((processor = hwloc_get_next_obj_inside_cpuset_by_type(topology, usable, HWLOC_OBJ_PU,
                                                                     processor))) {
            if (rank_in_core(processor, usable) != rank)
                continue;
            heist_locality locality = locality_of(processor);
            layout->processors[placed++] = processor->os_index;
            layout->localities[processor->os_index] = locality;
            heist_distance distance =
                heist_distance_between(locality, layout->localities[layout->processors[0]]);
            if (distance > layout->farthest)
                layout->farthest = distance;
        }
    }
}

static heist_status read_loaded(heist_layout *layout, hwloc_topology_t topology)
{
    hwloc_bitmap_t usable = usable_set(topology);
    if (!usable)
        return HEIST_NO_MEMORY;
    layout->real = hwloc_topology_is_thissystem(topology);
    layout->count =
        (unsigned)hwloc_get_nbobjs_inside_cpuset_by_type(topology, usable, HWLOC_OBJ_PU);
    layout->locality_count = (unsigned)hwloc_bitmap_last(usable) + 1;
    layout->processors = calloc(layout->locality_count, sizeof *layout->processors);
    layout->localities = calloc(layout->locality_count, sizeof *layout->localities);
    heist_status status = layout->processors && layout->localities ? HEIST_OK : HEIST_NO_MEMORY;
    if (status == HEIST_OK)
        fill(layout, topology, usable);
    hwloc_bitmap_free(usable);
    return status;
}

heist_status heist_layout_read(heist_layout *layout, hwloc_topology_t topology)
{
    if (topology)
        return read_loaded(layout, topology);
    heist_status status = heist_topology_load(&topology);
    if (status == HEIST_OK) {
        status = read_loaded(layout, topology);
        hwloc_topology_destroy(topology);
    }
    return status;
}

void heist_layout_free(heist_layout *layout)
{
    free(layout->processors);
    free(layout->localities);
}
