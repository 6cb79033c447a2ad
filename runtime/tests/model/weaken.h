/* Shows that the check can fail: weakens each ordering in turn, and expects a scenario to break. */
#ifndef MODEL_WEAKEN_H
#define MODEL_WEAKEN_H

#include <stdbool.h>
#include <stdint.h>

/* After the scenarios have run, and so marked the sites that they reach. Each weakening gets up
 * to `seeds` runs of each such scenario. Those that undetected.txt excuses are tried only
 * `with_excused`. True if all others were caught. */
bool weaken_each(uint64_t seeds, bool with_excused);

#endif
