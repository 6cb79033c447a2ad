/* The files of charts/, which may also hold a user's own. A chart's script starts with a checksum
 * of itself and of the page that it belongs to. While that holds, the chart's files are heist's to
 * replace; once someone edits the script, they are theirs. */
#ifndef HARNESS_REPORT_DRAW_FOLDER_H
#define HARNESS_REPORT_DRAW_FOLDER_H

#include "base/error.h"

/* Removes the unedited charts of the page `owner`. */
bool folder_clear(const char *folder, const char *owner, GError **error);

/* `name`, or `name` with a number, such that none of a chart's files exists. The caller frees. */
char *folder_free_name(const char *folder, const char *name);

bool folder_store(const char *folder, const char *name, const char *owner, const GString *script,
                  const GString *data, GError **error);

/* The caller frees. */
char *folder_path(const char *folder, const char *name, const char *extension);

#endif
