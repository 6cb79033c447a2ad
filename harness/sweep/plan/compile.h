/* Compiles a plug-in's source with the user's compiler. */
#ifndef HARNESS_SWEEP_COMPILE_H
#define HARNESS_SWEEP_COMPILE_H

#include "base/error.h"

/* Whether the name is that of a C or C++ source file. */
bool is_source_file(const char *path);

/* Returns a descriptor of the shared object, which is held in memory so that nothing is left
 * behind however the harness ends; or -1. The compiler's messages go to stderr. `*settings` gets
 * the compiler and its flags, for the record. */
int compile_plugin(const char *source, char **settings, GError **error);

#endif
