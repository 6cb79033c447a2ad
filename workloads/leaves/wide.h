/* Totals that outgrow 64 bits. */
#ifndef HEIST_LEAVES_WIDE_H
#define HEIST_LEAVES_WIDE_H

#include "workloads/leaves/leaf.h"

__extension__ typedef unsigned __int128 wide;

typedef struct wide_text {
    char text[40];
} wide_text;

LEAF_API wide_text wide_format(wide value);

#endif
