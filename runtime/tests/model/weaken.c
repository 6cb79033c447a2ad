#include "weaken.h"

#include "scenarios/scenario.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern model_site __start_model_sites[], __stop_model_sites[];

#define FOR_EACH_SITE(site) \
    for (model_site *site = __start_model_sites; site < __stop_model_sites; site++)

enum {
    FIRST_BATCH = 50,
    LINE_SIZE = 256
};

static const char *const order_names[] = {[__ATOMIC_RELAXED] = "relaxed",
                                          [__ATOMIC_ACQUIRE] = "acquire",
                                          [__ATOMIC_RELEASE] = "release",
                                          [__ATOMIC_ACQ_REL] = "acq_rel",
                                          [__ATOMIC_SEQ_CST] = "seq_cst"};

typedef struct campaign {
    uint64_t seeds;
    bool with_excused;
    long running;
    unsigned tried, missed, excused;
} campaign;

static bool is_alike(const model_site *a, const model_site *b)
{
    return a->operation == b->operation && !strcmp(a->file, b->file) &&
           !strcmp(a->object, b->object);
}

/* A header's site appears once for each source that includes it. */
static bool same_place(const model_site *a, const model_site *b)
{
    return a->line == b->line && is_alike(a, b);
}

static bool is_first_of_its_place(const model_site *site)
{
    const model_site *first = __start_model_sites;
    while (!same_place(first, site))
        first++;
    return first == site;
}

static bool is_excused(const char *key)
{
    FILE *excuses = fopen(EXCUSES, "r");
    if (!excuses) {
        perror(EXCUSES);
        exit(EXIT_FAILURE);
    }
    bool found = false;
    for (char line[LINE_SIZE]; !found && fgets(line, sizeof line, excuses);)
        found = strcspn(line, "\n") == strlen(key) && !strncmp(line, key, strlen(key));
    fclose(excuses);
    return found;
}

static bool is_caught(const model_site *place, int order, uint64_t seeds, char *verdict)
{
    uint64_t scenarios = 0;
    FOR_EACH_SITE (site) {
        if (same_place(site, place)) {
            site->order = order;
            scenarios |= site->scenarios;
        }
    }
    for (uint64_t first = 1, last = FIRST_BATCH; first <= seeds; first = last + 1, last *= 2) {
        for (uint64_t left = scenarios; left; left &= left - 1) {
            const named_scenario *scenario = &__start_model_scenarios[__builtin_ctzll(left)];
            model_outcome outcome = model_sample(scenario->run, first, last < seeds ? last : seeds);
            if (outcome.failure) {
                snprintf(verdict, LINE_SIZE, "%s, seed %lu: %.*s", scenario->name, outcome.last,
                         (int)strcspn(outcome.failure, ":"), outcome.failure);
                return true;
            }
        }
    }
    snprintf(verdict, LINE_SIZE, scenarios ? "no scenario fails" : "no scenario reaches it");
    return false;
}

static void reap(campaign *all)
{
    int status;
    all->missed += wait(&status) < 0 || status != 0;
    all->running--;
}

/* Names a site without its line, which moves: like ones in a function are numbered from 2. */
static void name_weakening(const model_site *site, int order, char *key)
{
    unsigned rank = 1;
    FOR_EACH_SITE (other)
        rank += other->line < site->line && is_alike(other, site) &&
                !strcmp(other->function, site->function) && is_first_of_its_place(other);
    char suffix[16] = "";
    if (rank > 1)
        snprintf(suffix, sizeof suffix, " (%u)", rank);
    snprintf(key, LINE_SIZE, "%s: %s %s%s to %s", site->function,
             model_operation_names[site->operation], site->object, suffix, order_names[order]);
}

static char crash_report[2 * LINE_SIZE];

static void on_crash(int number)
{
    (void)number;
    _exit(write(STDOUT_FILENO, crash_report, strlen(crash_report)) < 0);
}

/* In a process of its own, since a weakened runtime may crash. */
static _Noreturn void try_here(const model_site *site, int order, uint64_t seeds, const char *key,
                               bool excused)
{
    snprintf(crash_report, sizeof crash_report, "caught    %s: a crash\n", key);
    signal(SIGSEGV, on_crash);
    char verdict[LINE_SIZE];
    bool caught = is_caught(site, order, seeds, verdict);
    const char *word = caught ? "caught" : excused ? "excused" : "MISSED";
    printf("%-9s %s (%s:%d): %s\n", word, key, site->file, site->line, verdict);
    exit(caught || excused ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Returns whether it is excused. */
static bool try_one(campaign *all, const model_site *site, int order)
{
    char key[LINE_SIZE];
    name_weakening(site, order, key);
    bool excused = is_excused(key);
    ++*(excused ? &all->excused : &all->tried);
    if (excused && !all->with_excused)
        return true;
    if (all->running == sysconf(_SC_NPROCESSORS_ONLN))
        reap(all);
    fflush(stdout);
    pid_t child = fork();
    if (child < 0) {
        perror("fork");
        exit(EXIT_FAILURE);
    }
    if (child == 0)
        try_here(site, order, all->seeds, key, excused);
    all->running++;
    return excused;
}

/* One step weaker. Below a step that is excused, the next is tried too. */
static void try_below(campaign *all, const model_site *site, int order)
{
    if (order == __ATOMIC_SEQ_CST) {
        bool loads = site->operation == MODEL_LOAD || site->operation == MODEL_FAILED_CAS;
        int weaker = loads                            ? __ATOMIC_ACQUIRE
                     : site->operation == MODEL_STORE ? __ATOMIC_RELEASE
                                                      : __ATOMIC_ACQ_REL;
        if (try_one(all, site, weaker))
            try_below(all, site, weaker);
    } else if (order == __ATOMIC_ACQ_REL) {
        try_one(all, site, __ATOMIC_ACQUIRE);
        try_one(all, site, __ATOMIC_RELEASE);
    } else if (order != __ATOMIC_RELAXED) {
        try_one(all, site, __ATOMIC_RELAXED);
    }
}

bool weaken_each(uint64_t seeds, bool with_excused)
{
    campaign all = {.seeds = seeds, .with_excused = with_excused};
    FOR_EACH_SITE (site)
        if (!strstr(site->file, "checker/") && is_first_of_its_place(site))
            try_below(&all, site, site->order);
    while (all.running)
        reap(&all);
    printf("weakenings: %u caught, %u missed, %u excused\n", all.tried - all.missed, all.missed,
           all.excused);
    if (all.missed)
        printf("Add a scenario that needs each missed ordering, or say why none can in %s\n",
               EXCUSES);
    return all.tried && !all.missed;
}
