/* Text as a gnuplot string, which is shown as it is and never run. */
#ifndef HARNESS_REPORT_DRAW_QUOTE_H
#define HARNESS_REPORT_DRAW_QUOTE_H

#include <glib.h>

/* `text` comes from text_displayable. */
void quote_text(GString *script, const char *text);

/* The same for the label of a tic, which gnuplot takes as a format. */
void quote_tic(GString *script, const char *text);

#endif
