#include "profile/diagnosis.h"

#include "base/number.h"
#include "report/text.h"

#include <math.h>

/* A cause is a fault if it alone leaves less than this share of the speedup. */
#define GOOD_SHARE 0.75
#define MUCH_WAITING 0.3
/* Strands on the longest path that are this much longer than the others are out of balance. */
#define UNEVEN 1.4
/* A task of this many forks' cost loses 1% to its own. */
#define FORKS_PER_TASK 100

/* Speedups on the cores in question, as one cost after the other is added. */
typedef struct speedups {
    double free, forking, real;
} speedups;

const char *fault_name(scaling_fault fault)
{
    static const char *const names[] = {
        [FAULT_NONE] = "none",
        [FAULT_LITTLE_PARALLELISM] = "too-little-parallelism",
        [FAULT_SERIAL_STRETCH] = "serial-stretch",
        [FAULT_SMALL_TASKS] = "tasks-too-small",
        [FAULT_IMBALANCE] = "imbalance",
        [FAULT_BLOCKED] = "blocked-in-waits",
    };
    return names[fault];
}

static speedups speedups_under(const evidence *known, heist_scheduler scheduler)
{
    machine_costs awake = known->costs;
    awake.wake = awake.wake_call = 0;
    double work = known->total.work.seconds;
    return (speedups){work / replay(known->steps, scheduler, known->cores, &(machine_costs){0}),
                      work / replay(known->steps, scheduler, known->cores, &awake),
                      work / replay(known->steps, scheduler, known->cores, &known->costs)};
}

static const char *lower_threshold(const evidence *known)
{
    return known->has_threshold ? "a lower --threshold" : "forking smaller pieces";
}

static diagnosis blocked(const evidence *known)
{
    return (diagnosis){
        FAULT_BLOCKED,
        g_strdup_printf("Workers are blocked in waits: for %s of their time, tasks hold a worker "
                        "and do not compute.",
                        number_percent(known->waiting).text),
        g_strdup("Try --scheduler fibers, which parks a task in heist's waits, or more threads "
                 "than cores; if they wait for a lock, hold it for less.")};
}

static diagnosis serial_stretch(const evidence *known)
{
    double work = known->total.work.seconds, share = known->shape.serial / work;
    double start = known->shape.serial_start;
    const char *place = start < 0.05           ? "at the start"
                        : start + share > 0.95 ? "at the end"
                                               : "between parallel parts";
    return (diagnosis){
        FAULT_SERIAL_STRETCH,
        g_strdup_printf("A serial stretch limits it: %s of the work (%s) has nothing to run beside "
                        "it, so no number of cores gives more than %sx.",
                        number_percent(share).text, number_seconds(known->shape.serial).text,
                        number_short(work / known->total.span).text),
        g_strdup_printf("Try forking that part too, or moving it beside other work; the longest "
                        "such stretch is %s.",
                        place)};
}

static diagnosis imbalance(const evidence *known)
{
    return (diagnosis){
        FAULT_IMBALANCE,
        g_strdup_printf("Imbalance limits it: the pieces on the longest path take %s, against %s "
                        "on average, so the other workers run out of work.",
                        number_seconds(known->shape.critical_strand).text,
                        number_seconds(known->shape.usual_strand).text),
        g_strdup_printf("Try splitting by cost and not by count, or %s.", lower_threshold(known))};
}

static diagnosis little_parallelism(const evidence *known)
{
    uint64_t tasks = known->total.tasks + 1;
    if (tasks == 1)
        return (diagnosis){FAULT_LITTLE_PARALLELISM,
                           g_strdup("There is too little parallelism: nothing is forked."),
                           g_strdup_printf("Try %s.", lower_threshold(known))};
    return (diagnosis){
        FAULT_LITTLE_PARALLELISM,
        g_strdup_printf(
            "There is too little parallelism for %u cores: its %s tasks can keep %s busy "
            "on average, and a scheduler needs several times as many as it has cores.",
            known->cores, number_count((double)tasks).text,
            number_short(known->total.work.seconds / known->total.span).text),
        g_strdup_printf("Try %s, a larger input, or fewer joins between the forks.",
                        lower_threshold(known))};
}

static diagnosis small_tasks(const evidence *known, heist_scheduler victim, double speedup,
                             double chosen_speedup)
{
    double fork = victim == HEIST_SHARED ? known->costs.contended_fork : known->costs.fork;
    GString *finding = g_string_new(NULL);
    g_string_printf(
        finding,
        "The tasks are too small: they average %s, where a recorded fork costs %s and a steal %s, "
        "so %s is predicted to reach only %sx on %u cores.",
        number_seconds(known->total.work.seconds / (double)(known->total.tasks + 1)).text,
        number_seconds(fork).text, number_seconds(known->costs.steal).text,
        heist_scheduler_name(victim), number_short(speedup).text, known->cores);
    if (victim != known->scheduler)
        g_string_append_printf(finding, " Under %s most forks are plain calls, which gives %sx.",
                               heist_scheduler_name(known->scheduler),
                               number_short(chosen_speedup).text);
    return (diagnosis){
        FAULT_SMALL_TASKS, g_string_free(finding, FALSE),
        g_strdup_printf("Try %s, for tasks of %s or more.",
                        known->has_threshold ? "a higher --threshold"
                                             : "plain calls below a cut-off",
                        number_seconds(fmax(FORKS_PER_TASK * fork, 10 * known->costs.steal)).text)};
}

static diagnosis short_run(const evidence *known)
{
    return (diagnosis){
        FAULT_LITTLE_PARALLELISM,
        g_strdup_printf("There is too little parallel work for %u cores: it is %s in all, and "
                        "waking a worker takes %s, so they join in too late.",
                        known->cores, number_seconds(known->total.work.seconds).text,
                        number_seconds(known->costs.wake).text),
        g_strdup("Try a larger input, longer parallel phases, or fewer threads.")};
}

/* Most of the span, or by Amdahl's law enough to be a fault alone. */
static bool is_largely_serial(const evidence *known)
{
    double share = known->shape.serial / known->total.work.seconds;
    return known->total.tasks > 0 && (known->shape.serial > known->total.span / 2 ||
                                      1 / (share * known->cores + 1 - share) < GOOD_SHARE);
}

diagnosis diagnose(const evidence *known)
{
    if (known->waiting > MUCH_WAITING)
        return blocked(known);
    speedups chosen = speedups_under(known, known->scheduler);
    double by_span = chosen.free / known->cores, by_forks = chosen.forking / chosen.free;
    if (by_forks < fmin(by_span, GOOD_SHARE))
        return small_tasks(known, known->scheduler, chosen.real, chosen.real);
    if (by_span < GOOD_SHARE && is_largely_serial(known))
        return serial_stretch(known);
    if (known->scheduler == HEIST_STEALING) {
        speedups eager = speedups_under(known, HEIST_STEALING_EAGER);
        if (eager.forking / eager.free < GOOD_SHARE)
            return small_tasks(known, HEIST_STEALING_EAGER, eager.real, chosen.real);
    }
    if (by_span < GOOD_SHARE)
        return known->shape.critical_strand > UNEVEN * known->shape.usual_strand
                   ? imbalance(known)
                   : little_parallelism(known);
    if (chosen.real / chosen.forking < GOOD_SHARE)
        return short_run(known);
    return (diagnosis){FAULT_NONE,
                       g_strdup_printf("It scales well: %s is predicted to reach %sx on %u core%s.",
                                       heist_scheduler_name(known->scheduler),
                                       number_short(chosen.real).text, known->cores,
                                       text_plural(known->cores)),
                       NULL};
}

void diagnosis_clear(diagnosis *self)
{
    g_clear_pointer(&self->finding, g_free);
    g_clear_pointer(&self->advice, g_free);
}
