/* Users' text, made fit to show in a chart or on a page. */
#ifndef HARNESS_REPORT_TEXT_H
#define HARNESS_REPORT_TEXT_H

#include <glib.h>

/* Valid UTF-8 on one line, without the characters that XML forbids. Text of more than `limit`
 * characters loses its middle, since labels tend to differ at their ends. The caller frees. */
char *text_displayable(const char *text, long limit);

/* "s", unless `count` is 1. */
const char *text_plural(size_t count);

#endif
