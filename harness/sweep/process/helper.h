/* The helper process: makes a child for each request, watches it, and cleans up after it. */
#ifndef HARNESS_SWEEP_HELPER_H
#define HARNESS_SWEEP_HELPER_H

#include "sweep/process/mailbox.h"

typedef struct helper {
    mailbox *box;
    int socket; /* to the harness */
    bool show_output;
    struct hwloc_topology *topology;
} helper;

/* Serves until the harness closes the socket, which it also does by dying. */
_Noreturn void helper_main(const helper *self);

#endif
