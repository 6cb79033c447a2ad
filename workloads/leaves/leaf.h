/* Leaves are the serial code at the bottom of the workloads. They need no runtime and their
 * headers compile as C++, so that the peers link the very same code. */
#ifndef HEIST_LEAVES_LEAF_H
#define HEIST_LEAVES_LEAF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LEAF_API extern "C"
#else
#define LEAF_API extern
#endif

/* Costs no instruction, but the compiler no longer knows the integer's value: a loop over it
 * becomes neither a formula nor vector code. */
#define LEAF_OPAQUE(integer) __asm__("" : "+r"(integer))

#endif
