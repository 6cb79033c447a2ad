/* Reading folders and files into a set. */
#include "results/pairs.h"
#include "results/runs_read.h"
#include "results/set.h"

#include <string.h>
#include <sys/stat.h>

#define NOTED_NAMES_MAX 5
#define APART_PARAMETER "results"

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

static void add_apart(result_set *set, const result_row *row, const char *path)
{
    g_autoptr(pairs) params = pairs_parse(row->cell.params);
    g_autofree char *name = g_filename_display_name(path);
    pairs_set(params, APART_PARAMETER, name);
    g_autofree char *text = pairs_format(params);
    result_row marked = *row;
    marked.cell.params = text;
    results_add(set, &marked);
}

static bool read_rows(result_set *set, const char *path, bool apart, GError **error)
{
    g_autofree char *rows = rows_path(path);
    manifest *run = NULL;
    if (!read_manifest_beside(rows, &run, error))
        return false;
    results_add_source(set, path, run);
    g_autoptr(GError) fault = NULL;
    g_autoptr(runs_reader) reader = runs_reader_open(rows, set->notes, &fault);
    for (const result_row *row; !fault && (row = runs_read_row(reader, &fault));) {
        if (apart)
            add_apart(set, row, path);
        else
            results_add(set, row);
        if (set->cells->len > STORED_CELLS_MAX)
            fail_input(&fault, "%s: more cells than the limit of %d", rows, STORED_CELLS_MAX);
    }
    if (!fault)
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

/* An input that cannot be read is left for read_rows to report. */
static bool measure_the_same_code(const char *const *paths)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)manifest_free);
    for (const char *const *path = paths; *path && paths[1]; path++) {
        g_autofree char *rows = rows_path(*path);
        manifest *run = NULL;
        if (!read_manifest_beside(rows, &run, NULL) || !run)
            continue;
        g_ptr_array_add(runs, run);
        for (unsigned i = 0; i + 1 < runs->len; i++)
            if (!manifest_same_code(run, runs->pdata[i], NULL))
                return false;
    }
    return true;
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

/* What is left of a name without letter case, the form of its accents and the space around it. */
static char *folded(const char *name)
{
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(g_strstrip(plain), -1);
}

/* Names are compared exactly, so a slip in a spreadsheet would split a cell without a word. */
static void note_lookalikes(result_set *set, bool of_workloads)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0, noted = 0; i < set->cells->len && noted < NOTED_NAMES_MAX; i++) {
        const cell_key *key = &((const result_cell *)set->cells->pdata[i])->key;
        const char *name = of_workloads ? key->workload : key->scheduler;
        if (!g_hash_table_add(seen, (gpointer)name))
            continue;
        g_autofree char *look = folded(name);
        const char *first = g_hash_table_lookup(firsts, look);
        if (!first) {
            g_hash_table_insert(firsts, g_steal_pointer(&look), (gpointer)name);
            continue;
        }
        noted++;
        g_ptr_array_add(set->notes,
                        g_strdup_printf("'%s' and '%s' are spelled differently, so they count as "
                                        "two %s.",
                                        first, name, of_workloads ? "workloads" : "schedulers"));
    }
}

static result_set *load(const char *const *paths, bool times_only, GError **error)
{
    g_autoptr(result_set) set = results_new();
    set->times_only = times_only;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool apart = !measure_the_same_code(paths);
    if (apart)
        g_ptr_array_add(set->notes,
                        g_strdup("The inputs are from different builds or programs, so "
                                 "the parameter '" APART_PARAMETER "' keeps them apart."));
    for (const char *const *path = paths; *path; path++)
        if (is_first_mention(seen, *path) && !read_rows(set, *path, apart, error))
            return NULL;
    note_lookalikes(set, true);
    note_lookalikes(set, false);
    if (set->rows)
        return g_steal_pointer(&set);
    fail_input(error, "there are no rows of results in %s%s", *paths ? *paths : "nothing",
               *paths && paths[1] ? " or the other files" : "");
    return NULL;
}

result_set *results_load(const char *const *paths, GError **error)
{
    return load(paths, false, error);
}

result_set *results_load_times(const char *const *paths, GError **error)
{
    return load(paths, true, error);
}
