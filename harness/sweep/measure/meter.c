#include "sweep/measure/meter.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

typedef enum counter {
    TASKS_RECORDED,
    STEALS,
    FAILED_STEALS,
    SLEEPS,
    WAKEUPS,
    FIBER_SWITCHES,
    BUSY,
    SEARCHING,
    ASLEEP,
    BLOCKED,
    COUNTERS,
} counter;

static const char *const counter_names[COUNTERS] = {
    "tasks_recorded", "steals",       "failed_steals",     "sleeps",         "wakeups",
    "fiber_switches", "busy_seconds", "searching_seconds", "asleep_seconds", "blocked_seconds"};

/* Beyond these, the workers' own figures would not fit in a row. */
enum {
    WORKERS_LISTED = 512
};

typedef struct tally {
    int64_t of[COUNTERS];
} tally;

struct meter {
    const heist_pool *pool;
    unsigned workers;
    tally *tallies;
    heist_time cpu;
    GArray *thread_clocks; /* clockid_t */
};

/* As pthread_getcpuclockid makes it: the per-thread flag (4) and the scheduler's clock (2). */
static clockid_t clock_of_thread(unsigned tid)
{
    return (clockid_t)(~tid << 3 | 4 | 2);
}

meter *meter_new(const heist_pool *pool)
{
    meter *self = g_new0(meter, 1);
    self->pool = pool;
    self->workers = pool ? heist_pool_workers(pool) : 0;
    self->tallies = g_new0(tally, self->workers + 1);
    self->thread_clocks = g_array_new(FALSE, FALSE, sizeof(clockid_t));
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *tid; threads && (tid = g_dir_read_name(threads));) {
        clockid_t clock = clock_of_thread((unsigned)g_ascii_strtoull(tid, NULL, 10));
        g_array_append_val(self->thread_clocks, clock);
    }
    return self;
}

void meter_free(meter *self)
{
    g_array_unref(self->thread_clocks);
    g_free(self->tallies);
    g_free(self);
}

/* The process's clock has a thread that is running elsewhere only up to its last timer tick, which
 * is milliseconds ago. Reading that thread's own clock brings it up to date. */
static heist_time cpu_now(const meter *self)
{
    struct timespec now = {0};
    for (unsigned i = 0; i < self->thread_clocks->len; i++)
        clock_gettime(g_array_index(self->thread_clocks, clockid_t, i), &now);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * HEIST_SECOND + now.tv_nsec;
}

static void add_counters(meter *self, int sign)
{
    for (unsigned worker = 0; worker < self->workers; worker++) {
        heist_counters now = {0};
        heist_pool_counters(self->pool, worker, &now);
        const tally read = {{(int64_t)now.tasks_recorded, (int64_t)now.steals,
                             (int64_t)now.failed_steals, (int64_t)now.sleeps, (int64_t)now.wakeups,
                             (int64_t)now.fiber_switches, now.busy, now.searching, now.asleep,
                             now.blocked}};
        for (counter which = 0; which < COUNTERS; which++)
            self->tallies[worker].of[which] += sign * read.of[which];
    }
}

void meter_start(meter *self)
{
    self->cpu -= cpu_now(self);
    add_counters(self, -1);
}

void meter_stop(meter *self)
{
    add_counters(self, 1);
    self->cpu += cpu_now(self);
}

void meter_zero(meter *self)
{
    self->cpu = 0;
    memset(self->tallies, 0, self->workers * sizeof *self->tallies);
}

double meter_cpu_seconds(const meter *self)
{
    return (double)self->cpu / (double)HEIST_SECOND;
}

static void put_worker(pairs *metrics, unsigned worker, const char *state, double seconds)
{
    char name[48];
    snprintf(name, sizeof name, "worker_%u_%s_seconds", worker, state);
    pairs_set_number(metrics, name, seconds);
}

/* A reading that races with a worker's change of state can be off by that moment. */
static double each(int64_t total, counter which, int64_t repetitions)
{
    return (double)MAX(total, 0) / (which >= BUSY ? (double)HEIST_SECOND : 1) / (double)repetitions;
}

void meter_put_counters(const meter *self, int64_t repetitions, pairs *metrics)
{
    for (counter which = 0; self->pool && which < COUNTERS; which++) {
        int64_t total = 0;
        for (unsigned worker = 0; worker < self->workers; worker++)
            total += self->tallies[worker].of[which];
        pairs_set_number(metrics, counter_names[which], each(total, which, repetitions));
    }
    for (unsigned worker = 0; worker < MIN(self->workers, WORKERS_LISTED); worker++) {
        const int64_t *of = self->tallies[worker].of;
        put_worker(metrics, worker, "busy", each(of[BUSY], BUSY, repetitions));
        put_worker(metrics, worker, "idle",
                   each(of[SEARCHING] + of[ASLEEP] + of[BLOCKED], ASLEEP, repetitions));
    }
}
