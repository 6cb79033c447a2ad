/* Writing that reports every failure, a full disk included, as a failed run. */
#ifndef HARNESS_BASE_FILE_H
#define HARNESS_BASE_FILE_H

#include "base/error.h"

/* Makes `path` and its parents. A path that cannot be a folder is bad input. */
bool file_make_folder(const char *path, GError **error);

/* Replaces `path` atomically: a failure leaves the old content. */
bool file_replace(const char *path, const GString *content, GError **error);

/* Writes all of `content` to a descriptor, unbuffered. `name` is for the message. */
bool file_write(int fd, const char *name, const GString *content, GError **error);

#endif
