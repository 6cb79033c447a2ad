/* The shape that several workloads share: halve a range down to the threshold, and add up what
 * the pieces give. */
#ifndef HEIST_SUPPORT_HALVING_H
#define HEIST_SUPPORT_HALVING_H

#include "workloads/leaves/wide.h"

#include <heist/base.h>

typedef struct halving {
    wide (*piece)(void *input, int64_t first, int64_t count);
    void *input;
    int64_t threshold;
} halving;

wide halving_run(heist_ctx *heist, const halving *work, int64_t first, int64_t count);
wide halving_plain(const halving *work, int64_t first, int64_t count);

#endif
