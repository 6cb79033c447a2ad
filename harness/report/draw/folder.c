#include "report/draw/folder.h"

#include "base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* The script is written first and removed last, so that an interruption leaves no orphans. */
static const char *const extensions[] = {"svg", "png", "pdf", "dat", "gp"};

char *folder_path(const char *folder, const char *name, const char *extension)
{
    return g_strdup_printf("%s/%s.%s", folder, name, extension);
}

static char *seal_of(const char *name, const char *owner, const char *script)
{
    g_autofree char *sealed = g_strconcat(name, script, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, sealed, -1);
    return g_strdup_printf("# A chart of %s. heist replaces it unless you edit it. %s\n", owner,
                           sum);
}

static bool is_sealed(const char *folder, const char *name, const char *owner)
{
    g_autofree char *path = folder_path(folder, name, "gp");
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return false;
    const char *line_end = strchr(text, '\n');
    g_autofree char *seal = line_end ? seal_of(name, owner, line_end + 1) : NULL;
    return seal && g_str_has_prefix(text, seal);
}

static bool remove_chart(const char *folder, const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = folder_path(folder, name, extensions[i]);
        if (g_unlink(path) != 0 && errno != ENOENT)
            return fail_run(error, "cannot replace %s: %s", path, g_strerror(errno));
    }
    return true;
}

bool folder_clear(const char *folder, const char *owner, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    for (const char *file; (file = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(file, ".gp"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".gp"));
        if (is_sealed(folder, name, owner) && !remove_chart(folder, name, error))
            return false;
    }
    return true;
}

static bool is_free(const char *folder, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = folder_path(folder, name, extensions[i]);
        GStatBuf status;
        if (g_lstat(path, &status) == 0)
            return false;
    }
    return true;
}

char *folder_free_name(const char *folder, const char *name)
{
    GString *candidate = g_string_new(name);
    for (unsigned number = 2; !is_free(folder, candidate->str); number++)
        g_string_printf(candidate, "%s-%u", name, number);
    return g_string_free(candidate, FALSE);
}

bool folder_store(const char *folder, const char *name, const char *owner, const GString *script,
                  const GString *data, GError **error)
{
    g_autofree char *seal = seal_of(name, owner, script->str);
    g_autoptr(GString) sealed = g_string_append(g_string_new(seal), script->str);
    g_autofree char *script_path = folder_path(folder, name, "gp");
    g_autofree char *data_path = folder_path(folder, name, "dat");
    return file_replace(script_path, sealed, error) && file_replace(data_path, data, error);
}
