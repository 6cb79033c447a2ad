/* Reading folders and files into a set. */
#include "results/runs_read.h"
#include "results/set.h"

#include <string.h>
#include <sys/stat.h>

static char *rows_path(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_build_filename(path, RUNS_FILE, NULL)
                                                 : g_strdup(path);
}

/* A run.json describes the runs.csv beside it, and no other file. */
static bool read_manifest_beside(const char *rows, manifest **run, GError **error)
{
    g_autofree char *name = g_path_get_basename(rows);
    g_autofree char *folder = g_path_get_dirname(rows);
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
    if (strcmp(name, RUNS_FILE) != 0 || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    *run = manifest_read(path, error);
    return *run != NULL;
}

bool results_read(result_set *set, const char *path, GError **error)
{
    g_autofree char *rows = rows_path(path);
    manifest *run = NULL;
    if (!read_manifest_beside(rows, &run, error))
        return false;
    results_add_source(set, path, run);
    g_autoptr(GError) fault = NULL;
    g_autoptr(runs_reader) reader = runs_reader_open(rows, set->notes, &fault);
    for (const result_row *row; reader && (row = runs_read_row(reader, &fault));)
        results_add(set, row);
    if (!fault)
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

/* Rows that were read twice would make every interval too narrow. */
static bool is_first_mention(GHashTable *seen, const char *path)
{
    g_autofree char *rows = rows_path(path);
    struct stat file;
    return stat(rows, &file) != 0 ||
           g_hash_table_add(
               seen, g_strdup_printf("%ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino));
}

result_set *results_load(const char *const *paths, GError **error)
{
    g_autoptr(result_set) set = results_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *path = paths; *path; path++)
        if (is_first_mention(seen, *path) && !results_read(set, *path, error))
            return NULL;
    if (set->rows)
        return g_steal_pointer(&set);
    fail_input(error, "there are no rows of results in %s%s", *paths ? *paths : "nothing",
               *paths && paths[1] ? " or the other files" : "");
    return NULL;
}
