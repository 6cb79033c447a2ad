#include "report/draw/gnuplot.h"

#include "base/file.h"
#include "report/draw/folder.h"
#include "report/draw/looks.h"
#include "report/draw/script.h"
#include "report/text.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

typedef struct image_format {
    const char *extension;
    const char *ending; /* within the last bytes of a whole file */
} image_format;

static const image_format formats[] = {{"svg", "</svg>"}, {"png", "IEND"}, {"pdf", "%%EOF"}};

enum {
    ENDING_BYTES = 16,
    COMPLAINT_LIMIT = 300
};

bool gnuplot_is_missing(const GError *error)
{
    return g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
}

static bool store_charts(GPtrArray *charts, const char *folder, const char *owner, GError **error)
{
    g_autoptr(GHashTable) looks = looks_assign(charts);
    for (unsigned i = 0; i < charts->len; i++) {
        chart *plot = charts->pdata[i];
        g_autofree char *wanted = plot->name;
        plot->name = folder_free_name(folder, wanted);
        g_autoptr(GString) script = script_text(plot, looks);
        g_autoptr(GString) data = script_data(plot);
        if (!folder_store(folder, plot->name, owner, script, data, error))
            return false;
    }
    return true;
}

/* Returns what gnuplot said on stderr, or NULL if it could not be started. */
static char *run_gnuplot(const GPtrArray *charts, const char *folder, int *status, GError **error)
{
    char *program = g_find_program_in_path("gnuplot");
    if (!program) {
        g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                            "gnuplot is not installed; install it (Debian and Ubuntu: apt install "
                            "gnuplot-nox), then run heist report on the stored results");
        return NULL;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, program);
    g_ptr_array_add(words, g_strdup("-d")); /* without the user's start-up file */
    for (unsigned i = 0; i < charts->len; i++)
        g_ptr_array_add(words, g_strconcat(((const chart *)charts->pdata[i])->name, ".gp", NULL));
    g_ptr_array_add(words, NULL);

    char *said = NULL;
    g_spawn_sync(folder, (char **)words->pdata, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                 &said, status, error);
    return said;
}

static bool is_well_formed(const char *xml, size_t length)
{
    static const GMarkupParser no_callbacks = {0};
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&no_callbacks, 0, NULL, NULL);
    return g_markup_parse_context_parse(parser, xml, (gssize)length, NULL) &&
           g_markup_parse_context_end_parse(parser, NULL);
}

/* gnuplot exits with 0 on a full disk, so each image is checked, and a broken one removed. */
static bool keep_if_whole(chart *plot, const char *folder, const image_format *format)
{
    g_autofree char *path = folder_path(folder, plot->name, format->extension);
    g_autofree char *content = NULL;
    size_t length = 0;
    bool is_svg = format == &formats[0];
    if (!g_file_get_contents(path, &content, &length, NULL) || length < ENDING_BYTES ||
        !memmem(content + length - ENDING_BYTES, ENDING_BYTES, format->ending,
                strlen(format->ending)) ||
        (is_svg && !is_well_formed(content, length))) {
        g_unlink(path);
        return false;
    }
    if (is_svg)
        plot->svg = g_steal_pointer(&content);
    return true;
}

/* The path of the first image that is missing or broken, or NULL. */
static char *check_images(GPtrArray *charts, const char *folder)
{
    char *first = NULL;
    for (unsigned i = 0; i < charts->len; i++) {
        chart *plot = charts->pdata[i];
        for (size_t j = 0; j < G_N_ELEMENTS(formats); j++)
            if (!keep_if_whole(plot, folder, &formats[j]) && !first)
                first = folder_path(folder, plot->name, formats[j].extension);
    }
    return first;
}

static bool explain(int status, char *said, const char *broken, GError **error)
{
    const char *last_line = strrchr(g_strstrip(said), '\n');
    g_autofree char *complaint =
        text_displayable(last_line ? last_line + 1 : said, COMPLAINT_LIMIT);
    const char *colon = *complaint ? ": " : "";
    if (WIFSIGNALED(status))
        return fail_run(error, "gnuplot was killed (%s)%s%s", g_strsignal(WTERMSIG(status)), colon,
                        complaint);
    if (status != 0)
        return fail_run(error, "gnuplot failed with exit code %d%s%s", WEXITSTATUS(status), colon,
                        complaint);
    return fail_run(error, "gnuplot left %s missing or incomplete (is the disk full?)%s%s", broken,
                    colon, complaint);
}

bool charts_draw(GPtrArray *charts, const char *out, const char *owner, GError **error)
{
    g_autofree char *folder = g_build_filename(out, CHARTS_FOLDER, NULL);
    if (!file_make_folder(folder, error) || !folder_clear(folder, owner, error) ||
        !store_charts(charts, folder, owner, error))
        return false;
    if (charts->len == 0)
        return true;

    int status = 0;
    g_autofree char *said = run_gnuplot(charts, folder, &status, error);
    if (!said)
        return false;
    g_autofree char *broken = check_images(charts, folder);
    return (status == 0 && !broken) || explain(status, said, broken, error);
}
