/* Random programs on every scheduler, at 1 to 64 workers. */
#include "conformance.h"
#include "program.h"

/* The seed decides everything. Up to 2^`size_bits` tasks, of which a few hundred wait. */
static program_plan plan_from(uint64_t seed, unsigned size_bits)
{
    uint64_t dice = seed;
    uint32_t tasks = 1U << program_random(&dice) % (size_bits + 1);
    unsigned most_workers = 1U << program_random(&dice) % 7;
    program_plan plan = {.seed = seed, .tasks = tasks};
    plan.calm = (1 + tasks / 256) << program_random(&dice) % 4;
    plan.scheduler = (heist_scheduler)(seed % HEIST_SCHEDULER_COUNT);
    plan.workers = most_workers - (unsigned)(program_random(&dice) % (most_workers / 2 + 1));
    plan.ending = (program_ending)(program_random(&dice) % ENDING_COUNT);
    return plan;
}

/* Until all three amounts are reached. */
static void run_programs(unsigned size_bits, uint64_t least_tasks, uint64_t least_cycles)
{
    uint64_t first = setting("HEIST_STRESS_SEED", 1), tasks = 0, cycles = 0;
    heist_time began = heist_now();
    heist_time until = began + (heist_time)setting("HEIST_STRESS_SECONDS", 0) * HEIST_SECOND;
    for (; tasks < least_tasks || cycles < least_cycles || heist_now() < until; cycles++)
        tasks += program_run(plan_from(first + cycles, size_bits));
    print_message("%ju tasks in %ju pools, from seed %ju, in %.1f s\n", (uintmax_t)tasks,
                  (uintmax_t)cycles, (uintmax_t)first,
                  (double)(heist_now() - began) / HEIST_SECOND);
}

static void large_programs_give_the_serial_result(void **state)
{
    (void)state;
    run_programs(HEIST_TSAN ? 14 : 18, setting("HEIST_STRESS_TASKS", affordable(SCALED(3000000))),
                 1);
}

static void short_lives_of_pools_leave_nothing_behind(void **state)
{
    (void)state;
    run_programs(5, 1, setting("HEIST_STRESS_CYCLES", affordable(SCALED(500))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_programs_give_the_serial_result),
        cmocka_unit_test(short_lives_of_pools_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
