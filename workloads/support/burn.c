#include "workloads/support/burn.h"

enum {
    TRIAL_STEPS = 20000,
    TRIALS = 50
};

__attribute__((noinline)) void burn(uint64_t steps)
{
    uint64_t x = steps | 1;
    for (uint64_t i = 0; i < steps; i++)
        x = (x ^ x >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    __asm__ volatile("" : : "r"(x));
}

uint64_t burn_steps_for(heist_time duration)
{
    if (!duration)
        return 0;
    heist_time fastest = HEIST_NEVER; /* the trial that nothing interrupted */
    for (int i = 0; i < TRIALS; i++) {
        heist_time began = heist_now();
        burn(TRIAL_STEPS);
        heist_time took = heist_now() - began;
        if (took > 0 && took < fastest)
            fastest = took;
    }
    return (uint64_t)((double)duration * TRIAL_STEPS / (double)fastest);
}
