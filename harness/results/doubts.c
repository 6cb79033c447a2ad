#include "results/doubts.h"

#include "base/number.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The kernel counts in hundredths of a second, which says little about a shorter watch. */
#define SHORTEST_WATCH_SECONDS 0.5
#define DOUBTFUL_OTHER_LOAD 0.25
#define DOUBTFUL_STOLEN_SHARE 0.02

/* The columns of a cpu line in /proc/stat. */
enum {
    USER,
    NICE,
    SYSTEM,
    IDLE,
    IOWAIT,
    IRQ,
    SOFTIRQ,
    STEAL,
    STATES
};

static void add_cpu_times(conditions_watch *now, char *columns)
{
    double tick = 1.0 / (double)sysconf(_SC_CLK_TCK);
    for (int state = 0; state < STATES; state++) {
        double seconds = (double)g_ascii_strtoull(columns, &columns, 10) * tick;
        now->total_seconds += seconds;
        if (state == STEAL)
            now->stolen_seconds += seconds;
        else if (state != IDLE && state != IOWAIT)
            now->busy_seconds += seconds;
    }
}

/* Adds up the CPUs that this process may run on. */
static void read_cpu_times(conditions_watch *now)
{
    cpu_set_t allowed;
    g_autofree char *text = NULL;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !g_file_get_contents("/proc/stat", &text, NULL, NULL))
        return;
    for (char *at = text; (at = strstr(at, "\ncpu"));) {
        size_t cpu = g_ascii_strtoull(at + strlen("\ncpu"), &at, 10);
        if (CPU_ISSET(cpu, &allowed))
            add_cpu_times(now, at);
    }
}

conditions_watch conditions_start(void)
{
    conditions_watch now = {.wall_seconds = (double)g_get_monotonic_time() / G_USEC_PER_SEC};
    getloadavg(&now.load_average, 1);
    read_cpu_times(&now);
    now.busy_seconds -= (double)clock() / CLOCKS_PER_SEC; /* the harness is no other program */
    return now;
}

conditions conditions_since(const conditions_watch *watch, double own_cpu_seconds)
{
    conditions seen = {.load_average = watch->load_average};
    conditions_watch now = conditions_start();
    double wall = now.wall_seconds - watch->wall_seconds;
    double total = now.total_seconds - watch->total_seconds;
    if (wall >= SHORTEST_WATCH_SECONDS && total > 0) {
        seen.other_load = MAX(now.busy_seconds - watch->busy_seconds - own_cpu_seconds, 0) / wall;
        seen.stolen_share = (now.stolen_seconds - watch->stolen_seconds) / total;
    }
    g_autofree char *governor = NULL;
    g_autofree char *path =
        g_strdup_printf("/sys/devices/system/cpu/cpu%d/cpufreq/scaling_governor", sched_getcpu());
    if (g_file_get_contents(path, &governor, NULL, NULL))
        g_strlcpy(seen.governor, g_strstrip(governor), sizeof seen.governor);
    return seen;
}

static bool frequency_varies(const conditions *seen)
{
    return *seen->governor && strcmp(seen->governor, "performance") != 0;
}

void conditions_merge(conditions *into, const conditions *other)
{
    into->load_average = MAX(into->load_average, other->load_average);
    into->other_load = MAX(into->other_load, other->other_load);
    into->stolen_share = MAX(into->stolen_share, other->stolen_share);
    if (*other->governor && !frequency_varies(into))
        g_strlcpy(into->governor, other->governor, sizeof into->governor);
}

void conditions_doubts(const conditions *seen, unsigned hardware_threads, GPtrArray *sentences)
{
    if (seen->load_average > MAX(hardware_threads / 2.0, 1))
        g_ptr_array_add(sentences,
                        g_strdup_printf("The load average was %s at the start, on %u CPUs.",
                                        number_short(seen->load_average).text, hardware_threads));
    if (seen->other_load >= DOUBTFUL_OTHER_LOAD)
        g_ptr_array_add(sentences,
                        g_strdup_printf("Other programs put a load of %s cores on the machine.",
                                        number_short(seen->other_load).text));
    if (seen->stolen_share >= DOUBTFUL_STOLEN_SHARE)
        g_ptr_array_add(sentences,
                        g_strdup_printf("%s of the CPU time was stolen by the hypervisor.",
                                        number_percent(seen->stolen_share).text));
    if (frequency_varies(seen))
        g_ptr_array_add(sentences, g_strdup_printf("The frequency governor was '%s', not "
                                                   "'performance', so the clock may have varied.",
                                                   seen->governor));
}
