/* What a sweep may ask for. Past these it is refused before anything runs. */
#ifndef HARNESS_SWEEP_BOUNDS_H
#define HARNESS_SWEEP_BOUNDS_H

enum {
    CELLS_MAX = 100000,
    LIST_MAX_ITEMS = CELLS_MAX,
    ROUNDS_MAX = 1000000,   /* and warm-ups */
    SECONDS_MAX = 10000000, /* of a time-out or a budget */
    CONTENDERS_MAX = 256,   /* schedulers and commands of one workload */
    NAME_MAX_BYTES = 200,
    PARAMS_MAX_BYTES = 4096, /* of one cell's name=value pairs together */
    COMMAND_MAX_BYTES = 65536,
    SWEEP_FILE_MAX_BYTES = 1 << 22,
    SWEEP_FILE_MAX_SETTINGS = 1000, /* in one section */
    /* A list is read again for each section and workload that it applies to, and need not make
     * cells there. These bound the total. */
    SWEEP_MAX_VALUES = 10 * CELLS_MAX,
    SWEEP_MAX_BYTES = 4 * SWEEP_FILE_MAX_BYTES,
};

#endif
