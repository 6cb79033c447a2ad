/* Hashes that tell one build, plug-in or program from another, so that a folder never mixes them.
 */
#ifndef HARNESS_SWEEP_IDENTITY_H
#define HARNESS_SWEEP_IDENTITY_H

#include <glib.h>

GChecksum *identity_new(void);

/* Adds a file's content; nothing if it is not a regular file that can be read. */
void identity_add_file(GChecksum *sum, const char *path);

/* The hash of one file or, unless `second` is NULL, of two. The caller frees. */
char *identity_of_files(const char *first, const char *second);

#endif
