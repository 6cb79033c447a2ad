#include "scenarios/scenario.h"
#include "weaken.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: model check SEEDS          run each scenario with the seeds from 1 on\n"
    "       model weaken SEEDS         expect each weakened ordering to fail within as many\n"
    "       model weaken-all SEEDS     also try those that undetected.txt excuses\n"
    "       model trace SEED SCENARIO  print each step of one run\n";

/* Enough to learn which scenarios reach which orderings. */
enum {
    SURVEY_SEEDS = 300
};

static bool passes(const named_scenario *scenario, uint64_t first, uint64_t last)
{
    model_scenario_bit = UINT64_C(1) << (scenario - __start_model_scenarios);
    model_outcome outcome = model_sample(scenario->run, first, last);
    if (outcome.failure)
        printf("FAILED    %s, seed %lu: %s\n", scenario->name, outcome.last, outcome.failure);
    fflush(stdout);
    return !outcome.failure;
}

/* All of them, if `name` is NULL. */
static bool check(const char *name, uint64_t first, uint64_t last)
{
    unsigned run = 0, passed = 0;
    for (const named_scenario *each = __start_model_scenarios; each < __stop_model_scenarios;
         each++) {
        if (!name || !strcmp(name, each->name)) {
            run++;
            passed += passes(each, first, last);
        }
    }
    printf("scenarios: %u of %u passed seeds %lu to %lu\n", passed, run, first, last);
    return run && passed == run;
}

int main(int argc, char **argv)
{
    uint64_t number = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const char *command = number ? argv[1] : "";
    if (!strcmp(command, "check") && argc == 3)
        return !check(NULL, 1, number);
    if ((!strcmp(command, "weaken") || !strcmp(command, "weaken-all")) && argc == 3)
        return !(check(NULL, 1, SURVEY_SEEDS) && weaken_each(number, strcmp(command, "weaken")));
    if (!strcmp(command, "trace") && argc == 4) {
        model_tracing = true;
        return !check(argv[3], number, number);
    }
    fputs(usage, stderr);
    return 2;
}
