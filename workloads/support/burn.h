/* Computing that takes a given time. It is a fixed number of steps, not a wait for the clock,
 * which would also pass while the thread has no processor. */
#ifndef HEIST_SUPPORT_BURN_H
#define HEIST_SUPPORT_BURN_H

#include <heist/base.h>

/* Measures this processor, for about 2 ms unless `duration` is 0. */
uint64_t burn_steps_for(heist_time duration);

void burn(uint64_t steps);

#endif
