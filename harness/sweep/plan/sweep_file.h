/* Sweep files: INI, with a section for each experiment and the options' names as keys. */
#ifndef HARNESS_SWEEP_SWEEP_FILE_H
#define HARNESS_SWEEP_SWEEP_FILE_H

#include "sweep/plan/experiment.h"

bool is_sweep_file(const char *path);

/* Appends the file's experiments, each with the settings that precede the first section. Faults
 * are bad input, with file and line. `path` names `text` in messages. */
bool sweep_file_read(const char *path, GPtrArray *experiments, GError **error);
bool sweep_file_parse(const char *path, const char *text, GPtrArray *experiments, GError **error);

#endif
