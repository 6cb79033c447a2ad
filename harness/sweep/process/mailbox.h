/* Memory that the harness, the helper and the child share. They take turns: one byte over a socket
 * passes it between harness and helper. */
#ifndef HARNESS_SWEEP_MAILBOX_H
#define HARNESS_SWEEP_MAILBOX_H

#include "sweep/process/capture.h"
#include "sweep/process/launcher.h"

#include <heist/base.h>

/* Enough for a profile's graph. Only the pages that a message touches take memory. */
#define MAILBOX_BYTES (32 << 20)

typedef struct mailbox {
    /* From the harness. The three processes are forks of one, so the address holds in each. */
    child_function *function;
    double timeout;
    /* From the child, as it calls the function. */
    heist_time started;
    /* From the helper. */
    int launch_errno; /* not 0 if there was no child */
    child_outcome outcome;
    capture output;
    /* The argument, and then the reply. */
    size_t length;
    unsigned char data[MAILBOX_BYTES];
} mailbox;

/* Consumes a floating `value`. False if it does not fit. */
bool mailbox_put(mailbox *box, GVariant *value);

/* Empties the mailbox. NULL if it was empty. */
GVariant *mailbox_take(mailbox *box);

#endif
