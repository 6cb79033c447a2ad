/* A random program: a tree of tasks, in which each runs its children by a randomly chosen part of
 * the runtime. A task whose means fail, or are cancelled, runs the children itself. So the result
 * is the serial one, and every task runs exactly once, whatever happens on the way. */
#ifndef HEIST_TESTS_PROGRAM_H
#define HEIST_TESTS_PROGRAM_H

#include <heist/heist.h>

#include <stdlib.h>

typedef enum program_ending {
    WAIT_THEN_DESTROY,
    DRAIN_AT_ONCE,
    CANCEL_MIDWAY,
    ENDING_COUNT
} program_ending;

typedef struct program_plan {
    uint64_t seed;
    uint32_t tasks;
    uint32_t calm; /* one task in this many does more than fork and join */
    heist_scheduler scheduler;
    unsigned workers;
    program_ending ending;
    bool with_faults; /* the system may refuse things */
} program_plan;

/* A number from the environment, by which scripts/prove.sh asks for more. */
static inline uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

/* A tenth, under an emulator. */
static inline uint64_t affordable(uint64_t count)
{
    return getenv("HEIST_TESTS_EMULATED") ? count / 10 + 1 : count;
}

/* The next of a sequence of random numbers. */
static inline uint64_t program_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* One life of a pool, with the program on it. Returns how many tasks ran. On a wrong result, a
 * leak or a hang it prints the plan and aborts. */
uint64_t program_run(program_plan chosen);

#endif
