#include "report/output.h"

#include "base/file.h"
#include "report/draw/gnuplot.h"

#include <stdio.h>
#include <string.h>

static bool starts_with(const char *path, const char *start)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    g_autofree char *found = g_malloc0(strlen(start) + 1);
    size_t length = fread(found, 1, strlen(start), file);
    fclose(file);
    return length == 0 || g_str_equal(found, start);
}

bool output_holds(const char *out, const char *name)
{
    g_autofree char *path = g_build_filename(out, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool output_check(const char *out, const char *name, const char *start, GError **error)
{
    g_autofree char *path = g_build_filename(out, name, NULL);
    if (!file_make_folder(out, error))
        return false;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) && starts_with(path, start)))
        return true;
    return fail_input(error,
                      "%s was not written by heist, so it is not replaced; move it, or choose "
                      "another folder with --out",
                      path);
}

GError *output_draw(page *html, GPtrArray *charts, const char *out, const char *name)
{
    GError *fault = NULL;
    if (!charts_draw(charts, out, name, &fault))
        page_paragraph(html, TONE_WARNING, "Charts are missing: %s.", fault->message);
    return fault;
}

bool output_finish(page *html, const char *out, const char *name, GError *fault, GError **error)
{
    g_autoptr(GError) owned = fault;
    g_autofree char *path = g_build_filename(out, name, NULL);
    if (!page_write(html, path, error))
        return false;
    if (fault && !gnuplot_is_missing(fault))
        return fail_run(error, "charts are missing: %s", owned->message);
    if (fault)
        fprintf(stderr, "heist: no charts were drawn: %s\n", owned->message);
    return true;
}
