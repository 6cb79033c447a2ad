#include "results/store.h"

#include "base/file.h"
#include "results/csv_write.h"
#include "results/pairs.h"
#include "results/runs_read.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_FILE ".lock"

struct store {
    char *lock_path, *runs_path, *manifest_path;
    int lock, runs;
    off_t length; /* of runs.csv, up to the end of its last whole line */
    result_set *set;
    manifest *run;      /* the set owns it */
    GHashTable *rounds; /* const result_cell * -> the set of its rounds */
};

static void remember(store *folder, const result_row *row)
{
    const result_cell *cell = results_add(folder->set, row);
    GHashTable *rounds = g_hash_table_lookup(folder->rounds, cell);
    if (!rounds) {
        rounds = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(folder->rounds, (gpointer)cell, rounds);
    }
    g_hash_table_add(rounds, GUINT_TO_POINTER(row->round));
}

bool store_has(const store *folder, const cell_key *cell, unsigned round)
{
    GHashTable *rounds = g_hash_table_lookup(folder->rounds, results_find(folder->set, cell));
    return rounds && g_hash_table_contains(rounds, GUINT_TO_POINTER(round));
}

static bool fail_to_write(const char *path, GError **error)
{
    bool forbidden = errno == EACCES || errno == EROFS || errno == EISDIR;
    return (forbidden ? fail_input : fail_run)(error, "cannot write %s: %s", path,
                                               g_strerror(errno));
}

static bool is_still_at(int fd, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* A record lock ends with its process, is not inherited, and works over NFS. Its holder removes
 * the file, so a lock on a file that has lost its name is taken again. */
static bool lock_folder(store *folder, const char *path, GError **error)
{
    while (folder->lock < 0) {
        int fd = open(folder->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (fd < 0)
            return fail_to_write(path, error);
        struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        int refusal = fcntl(fd, F_SETLK, &whole) == 0 ? 0 : errno;
        if (!refusal && is_still_at(fd, folder->lock_path))
            folder->lock = fd;
        else
            close(fd);
        if (refusal == EACCES || refusal == EAGAIN)
            return fail_input(error, "%s is in use: another sweep is writing to it", path);
        if (refusal)
            return fail_run(error, "cannot lock %s: %s", path, g_strerror(refusal));
    }
    return true;
}

static bool visit_lines(char *text, size_t length, const char *path, GPtrArray *notes,
                        row_visitor *visit, gpointer data, GError **error)
{
    FILE *stream = fmemopen(text, length, "r");
    if (!stream)
        return fail_run(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GError) fault = NULL;
    g_autoptr(runs_reader) reader = runs_reader_new(stream, path, notes, &fault);
    for (const result_row *row; reader && (row = runs_read_row(reader, &fault));)
        if (!visit(row, data, error))
            return false;
    return !fault || fail_input(error, "%s", fault->message);
}

static size_t whole_lines_length(const char *text, size_t size)
{
    const char *last_end = memrchr(text, '\n', size);
    return last_end ? (size_t)(last_end + 1 - text) : 0;
}

bool store_visit_rows(const char *path, row_visitor *visit, gpointer data, GError **error)
{
    g_autofree char *runs_path = g_build_filename(path, RUNS_FILE, NULL);
    g_autofree char *text = NULL; /* not mapped: its writer may truncate it */
    size_t size = 0;
    if (!g_file_test(runs_path, G_FILE_TEST_EXISTS))
        return true;
    if (!g_file_get_contents(runs_path, &text, &size, error))
        return false;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    size_t length = whole_lines_length(text, size);
    return length == 0 || visit_lines(text, length, runs_path, notes, visit, data, error);
}

static bool remember_stored(const result_row *row, gpointer folder, GError **error G_GNUC_UNUSED)
{
    remember(folder, row);
    return true;
}

static bool read_rows(store *folder, GError **error)
{
    if (!g_file_test(folder->runs_path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GError) fault = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(folder->runs_path, FALSE, &fault);
    if (!file)
        return fail_input(error, "%s", fault->message);
    size_t size = g_mapped_file_get_length(file);
    char *text = g_mapped_file_get_contents(file);
    if (size == 0)
        return true;
    g_autoptr(GString) header = g_string_new(NULL);
    csv_put_runs_header(header);
    if (memcmp(text, header->str, MIN(size, header->len)) != 0)
        return fail_input(error,
                          "%s:1: this is not the header that heist writes, so no rows can be "
                          "added; choose another folder",
                          folder->runs_path);
    size_t length = whole_lines_length(text, size);
    folder->length = (off_t)length;
    return length == 0 || visit_lines(text, length, folder->runs_path, folder->set->notes,
                                      remember_stored, folder, error);
}

static bool continue_manifest(store *folder, const char *path, GError **error)
{
    bool described = g_file_test(folder->manifest_path, G_FILE_TEST_EXISTS);
    if (!described && folder->set->rows)
        return fail_input(error,
                          "%s has results, but no " MANIFEST_FILE " that says where they were "
                          "measured; choose another folder",
                          path);
    if (!described)
        return true;
    g_autoptr(manifest) stored = manifest_read(folder->manifest_path, error);
    g_autoptr(GError) reason = NULL;
    if (!stored)
        return false;
    return folder->set->rows == 0 || manifest_continue(folder->run, stored, &reason) ||
           fail_input(error, "cannot add to %s: %s; choose another folder", path, reason->message);
}

static bool append_text(store *folder, const GString *text, GError **error)
{
    if (file_write(folder->runs, folder->runs_path, text, error)) {
        folder->length += (off_t)text->len;
        return true;
    }
    if (ftruncate(folder->runs, folder->length) != 0) {
        /* The next sweep drops the torn line; until then nothing may be added to it. */
        close(folder->runs);
        folder->runs = -1;
    }
    return false;
}

static bool open_for_appending(store *folder, GError **error)
{
    folder->runs = open(folder->runs_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (folder->runs < 0 || ftruncate(folder->runs, folder->length) != 0)
        return fail_to_write(folder->runs_path, error);
    g_autoptr(GString) header = g_string_new(NULL);
    csv_put_runs_header(header);
    return folder->length > 0 || append_text(folder, header, error);
}

store *store_open(const char *path, manifest *run, GError **error)
{
    g_autoptr(store) folder = g_new(store, 1);
    *folder = (store){
        .lock_path = g_build_filename(path, LOCK_FILE, NULL),
        .runs_path = g_build_filename(path, RUNS_FILE, NULL),
        .manifest_path = g_build_filename(path, MANIFEST_FILE, NULL),
        .lock = -1,
        .runs = -1,
        .set = results_new(),
        .run = run,
        .rounds = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
    };
    /* Rows that name no machine are from the stored one, so it must be known to read them. */
    bool adopts = !*run->host.kind;
    g_autoptr(manifest) stored = adopts ? manifest_read(folder->manifest_path, NULL) : NULL;
    if (stored)
        run->host = stored->host;
    results_add_source(folder->set, path, run);
    if (adopts)
        run->host = (machine){0}; /* until manifest_continue has found that there are rows */
    /* Nothing is changed until all is checked, and no row exists before its run.json. */
    bool opened = file_make_folder(path, error) && lock_folder(folder, path, error) &&
                  read_rows(folder, error) && continue_manifest(folder, path, error) &&
                  manifest_write(run, folder->manifest_path, error) &&
                  open_for_appending(folder, error);
    return opened ? g_steal_pointer(&folder) : NULL;
}

void store_close(store *folder)
{
    if (!folder)
        return;
    if (folder->runs >= 0)
        close(folder->runs);
    if (folder->lock >= 0) {
        unlink(folder->lock_path);
        close(folder->lock);
    }
    g_hash_table_unref(folder->rounds);
    results_free(folder->set);
    g_free(folder->lock_path);
    g_free(folder->runs_path);
    g_free(folder->manifest_path);
    g_free(folder);
}

/* A writer cuts metrics that are too long at their end, so room is made for these two first. */
static char *metrics_with_origin(const manifest *run, const char *metrics)
{
    const size_t room = FIELD_MAX_BYTES - sizeof run->host.kind - 3 * strlen(run->node) - 32;
    g_autofree char *kept = g_strdup(metrics ? metrics : "");
    pairs_shorten(kept, room);
    g_autoptr(pairs) all = pairs_parse(kept);
    pairs_set(all, METRIC_MACHINE, run->host.kind);
    pairs_set(all, METRIC_NODE, run->node);
    return pairs_format(all);
}

bool store_append(store *folder, const result_row *row, GError **error)
{
    if (folder->set->rows >= ROWS_MAX)
        return fail_run(error, "%s has reached the limit of %d rows", folder->runs_path, ROWS_MAX);
    if (!csv_cell_reads_back(&row->cell))
        return fail_input(error,
                          "a cell's names and parameters must be UTF-8 text on one line, of less "
                          "than %d bytes",
                          FIELD_MAX_BYTES);
    g_autofree char *metrics =
        folder->run->node ? metrics_with_origin(folder->run, row->metrics) : NULL;
    result_row stored = *row;
    stored.metrics = metrics ? metrics : row->metrics;
    g_autoptr(GString) line = g_string_new(NULL);
    csv_put_row(line, &stored);
    if (!append_text(folder, line, error))
        return false;
    remember(folder, &stored);
    return true;
}

bool store_absorb(store *folder, const manifest *other, GError **error)
{
    return manifest_absorb(folder->run, other, error) &&
           manifest_write(folder->run, folder->manifest_path, error);
}

const result_set *store_results(const store *folder)
{
    return folder->set;
}

bool store_checkpoint(store *folder, const conditions *seen, GError **error)
{
    if (fdatasync(folder->runs) != 0)
        return fail_to_write(folder->runs_path, error);
    conditions_merge(&folder->run->seen, seen);
    return manifest_write(folder->run, folder->manifest_path, error);
}
