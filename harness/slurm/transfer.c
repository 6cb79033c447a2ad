#include "slurm/transfer.h"

#include "results/pairs.h"

typedef struct transfer {
    store *into;
    const manifest *source;
    /* On the way to a task, the rows that it wants. */
    const char *kind;
    GHashTable *workloads;
    bool described; /* on the way back: whether `into` has absorbed `source` */
} transfer;

static bool add_if_new(transfer *self, const result_row *row, const char *kind, GError **error)
{
    cell_key placed = row->cell;
    placed.machine = kind;
    return store_has(self->into, &placed, row->round) || store_append(self->into, row, error);
}

static bool give_to_task(const result_row *row, gpointer data, GError **error)
{
    transfer *self = data;
    if (!g_hash_table_contains(self->workloads, row->cell.workload))
        return true;
    g_autoptr(pairs) metrics = pairs_parse(row->metrics);
    const char *named = pairs_get(metrics, METRIC_MACHINE);
    const char *kind = named ? named : self->source->host.kind;
    return !g_str_equal(kind, self->kind) || add_if_new(self, row, kind, error);
}

bool transfer_to_task(store *task, const char *kind, const char *const *workloads,
                      const char *results, const manifest *sweep, GError **error)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *name = workloads; *name; name++)
        g_hash_table_add(wanted, (gpointer)*name);
    transfer self = {.into = task, .source = sweep, .kind = kind, .workloads = wanted};
    return store_visit_rows(results, give_to_task, &self, error);
}

static bool give_to_sweep(const result_row *row, gpointer data, GError **error)
{
    transfer *self = data;
    g_autoptr(pairs) metrics = pairs_parse(row->metrics);
    const char *kind = pairs_get(metrics, METRIC_MACHINE);
    if (!kind) /* a local sweep's row, which the task was given */
        return true;
    g_autoptr(GError) misfit = NULL;
    if (!self->described && !store_absorb(self->into, self->source, &misfit))
        return misfit->code == EXIT_BAD_INPUT
                   ? fail_input(error, "%s; put that back, or choose another folder",
                                misfit->message)
                   : fail_run(error, "%s", misfit->message);
    self->described = true;
    return add_if_new(self, row, kind, error);
}

bool transfer_from_task(store *sweep, const order *from, unsigned index, GError **error)
{
    g_autofree char *parent = order_task_folder(from, index);
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *kind; listing && (kind = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(parent, kind, NULL);
        g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        g_autoptr(manifest) measured = manifest_read(path, error);
        transfer self = {.into = sweep, .source = measured};
        if (!measured || !store_visit_rows(folder, give_to_sweep, &self, error)) {
            g_prefix_error(error, "cannot collect %s: ", folder);
            return false;
        }
    }
    return true;
}
