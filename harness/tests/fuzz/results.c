/* Stored results: run.json if the text starts with a brace, otherwise CSV. */
#include "results/csv_write.h"
#include "results/runs_read.h"
#include "stats/summary.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

static void only_real_times_are_data(const result_set *set)
{
    size_t rows = 0;
    g_autoptr(summary) all = summarise(set);
    for (size_t i = 0; i < all->cell_count; i++) {
        const result_cell *cell = all->cells[i].cell;
        for (unsigned j = 0; j < cell->samples->len; j++, rows++) {
            double seconds = g_array_index(cell->samples, sample, j).seconds;
            require(seconds > 0 && isfinite(seconds));
        }
        for (unsigned j = 0; j < cell->failures->len; j++)
            rows += g_array_index(cell->failures, failure, j).count;
        double median = all->cells[i].seconds.value;
        require(cell->samples->len == 0 || (median > 0 && isfinite(median)));
    }
    require(rows == set->rows);
}

static void read_rows(const char *text, size_t size)
{
    g_autoptr(result_set) set = results_new();
    g_autoptr(GError) error = NULL;
    results_add_source(set, "in.csv", NULL);
    g_autoptr(runs_reader) reader =
        runs_reader_new(fmemopen((char *)text, size, "r"), "in.csv", set->notes, &error);
    if (!accepted(reader != NULL, &error, "in.csv:"))
        return;
    for (const result_row *row; (row = runs_read_row(reader, &error));) {
        const cell_key *key = &row->cell;
        require(!error && key->workload[0] && key->scheduler[0]);
        require(key->threads >= 1 && key->threshold >= 0 && key->size >= 0);
        if (set->rows < 2 && csv_cell_reads_back(key))
            require_row_reads_back(row);
        results_add(set, row);
    }
    accepted(!error, &error, "in.csv:");
    only_real_times_are_data(set);
}

static void written_again_it_can_be_continued(manifest *run)
{
    g_autofree char *folder = g_dir_make_tmp("heist-fuzz-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
    g_autoptr(manifest) again = manifest_write(run, path, NULL) ? manifest_read(path, NULL) : NULL;
    unlink(path);
    rmdir(folder);
    require(again && json_equal(again->commands, run->commands));
    require(manifest_continue(run, again, NULL));
}

static void read_manifest(const char *text, size_t size)
{
    int file = memfd_create(MANIFEST_FILE, 0);
    require(write(file, text, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(GError) error = NULL;
    manifest *run = manifest_read(path, &error);
    close(file);
    if (!accepted(run != NULL, &error, path))
        return;
    g_autoptr(result_set) set = results_new();
    results_add_source(set, "folder", run);
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    results_doubts(set, sentences);
    g_ptr_array_add(sentences, machine_label(&run->host));
    for (unsigned i = 0; i < sentences->len; i++)
        require(g_utf8_validate(sentences->pdata[i], -1, NULL));
    written_again_it_can_be_continued(run);
}

void fuzz_one(const char *text, size_t size)
{
    if (size)
        (text[0] == '{' ? read_manifest : read_rows)(text, size);
}
