/* The steps that every page with charts takes in its output folder: output_check, then
 * output_draw, then output_finish with the page. */
#ifndef HARNESS_REPORT_OUTPUT_H
#define HARNESS_REPORT_OUTPUT_H

#include "report/page/page.h"

/* A profile has a report.html too. This file tells its folder from a report's. */
#define PROFILE_FILE "profile.csv"

bool output_holds(const char *out, const char *name);

/* Makes `out`. Bad input if its file `name` exists and does not begin with `start`, as heist's
 * own would: PAGE_START for a page. */
bool output_check(const char *out, const char *name, const char *start, GError **error);

/* Draws the charts of the page `name`. A fault is no reason to lose the page, so it is noted on
 * the page, and returned for output_finish. */
GError *output_draw(page *html, GPtrArray *charts, const char *out, const char *name);

/* Stores the page, and takes `fault`: a missing gnuplot becomes a note on stderr, and anything
 * else the error. */
bool output_finish(page *html, const char *out, const char *name, GError *fault, GError **error);

#endif
