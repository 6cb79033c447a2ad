#include "results/machine.h"

#include "base/number.h"

#include <glib.h>
#include <hwloc.h>
#include <string.h>
#include <sys/utsname.h>

static unsigned count(hwloc_topology_t topology, hwloc_obj_type_t type)
{
    return (unsigned)MAX(hwloc_get_nbobjs_by_type(topology, type), 0);
}

static void read_topology(hwloc_topology_t topology, machine *host)
{
    host->packages = count(topology, HWLOC_OBJ_PACKAGE);
    host->numa_nodes = count(topology, HWLOC_OBJ_NUMANODE);
    host->cores = count(topology, HWLOC_OBJ_CORE);
    host->hardware_threads = count(topology, HWLOC_OBJ_PU);
    host->memory_bytes = (int64_t)hwloc_get_root_obj(topology)->total_memory;
    for (hwloc_obj_t at = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, 0); at; at = at->parent) {
        const char *model = hwloc_obj_get_info_by_name(at, "CPUModel");
        if (model)
            g_strlcpy(host->cpu, model, sizeof host->cpu);
        if (hwloc_obj_type_is_cache(at->type))
            host->cache_bytes = (int64_t)at->attr->cache.size;
    }
    g_strstrip(host->cpu);
}

/* The processor's name, then the threads that may be used: "amd-epyc-7763-x128". The count
 * belongs to the kind, as the same cell takes another time when it has fewer cores. So does the
 * layout, unless it is the plainest: 128 threads may be two packages, or two threads to a core. */
static void name_kind(machine *host)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = host->cpu; *at && name->len < sizeof host->kind - 32; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, g_ascii_tolower(*at));
        else if (name->len && !g_str_has_suffix(name->str, "-"))
            g_string_append_c(name, '-');
    g_string_append_printf(name, "%sx%u", g_str_has_suffix(name->str, "-") ? "" : "-",
                           host->usable_threads);
    if (host->usable_threads != host->hardware_threads)
        g_string_append_printf(name, "of%u", host->hardware_threads);
    if (host->packages > 1 || host->cores != host->hardware_threads)
        g_string_append_printf(name, "-%up%uc", host->packages, host->cores);
    if (host->numa_nodes > MAX(host->packages, 1))
        g_string_append_printf(name, "-%un", host->numa_nodes);
    g_strlcpy(host->kind, name->str, sizeof host->kind);
}

machine machine_describe(unsigned usable_threads)
{
    machine host = {.usable_threads = usable_threads};
    struct utsname system;
    if (uname(&system) == 0) {
        g_strlcpy(host.architecture, system.machine, sizeof host.architecture);
        g_strlcpy(host.cpu, system.machine, sizeof host.cpu);
        g_snprintf(host.system, sizeof host.system, "%s %s", system.sysname, system.release);
    }
    hwloc_topology_t topology = NULL;
    if (hwloc_topology_init(&topology) == 0) {
        hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
        if (hwloc_topology_load(topology) == 0)
            read_topology(topology, &host);
        hwloc_topology_destroy(topology);
    }
    name_kind(&host);
    return host;
}

bool machines_alike(const machine *a, const machine *b)
{
    return strcmp(a->kind, b->kind) == 0 && strcmp(a->cpu, b->cpu) == 0 &&
           strcmp(a->architecture, b->architecture) == 0 && a->packages == b->packages &&
           a->cores == b->cores && a->hardware_threads == b->hardware_threads &&
           a->usable_threads == b->usable_threads;
}

char *machine_label(const machine *host)
{
    return g_strdup_printf("%s, %u core%s, %u of %u hardware threads usable, %s, %s", host->cpu,
                           host->cores, host->cores == 1 ? "" : "s", host->usable_threads,
                           host->hardware_threads, number_bytes((double)host->memory_bytes).text,
                           host->system);
}
