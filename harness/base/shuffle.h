/* Random order. */
#ifndef HARNESS_BASE_SHUFFLE_H
#define HARNESS_BASE_SHUFFLE_H

#include <glib.h>

/* Each order of the elements is as likely as any other. */
void shuffle_array(GArray *items, GRand *random);

#endif
