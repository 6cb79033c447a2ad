#include "slurm/status.h"

#include "slurm/record.h"

#define STATUS_FORMAT "(^ay^ayta(tmay))"

static char *status_path(const order *from, unsigned index)
{
    g_autofree char *folder = order_task_folder(from, index);
    return g_build_filename(folder, "status", NULL);
}

static void clear_verdict(gpointer entry)
{
    g_free(((workload_verdict *)entry)->conflict);
}

GArray *verdict_array_new(void)
{
    GArray *verdicts = g_array_new(FALSE, FALSE, sizeof(workload_verdict));
    g_array_set_clear_func(verdicts, clear_verdict);
    return verdicts;
}

void task_status_clear(task_status *status)
{
    g_clear_pointer(&status->node, g_free);
    g_clear_pointer(&status->kind, g_free);
    g_clear_pointer(&status->verdicts, g_array_unref);
    status->runs = 0;
}

void task_status_read(const order *from, unsigned index, task_status *status)
{
    task_status_clear(status);
    g_autofree char *path = status_path(from, index);
    g_autoptr(GVariant) packed = record_read(path, "(ayayta(tmay))", NULL);
    if (!packed)
        return;
    g_autoptr(GVariantIter) verdicts = NULL;
    g_variant_get(packed, STATUS_FORMAT, &status->node, &status->kind, &status->runs, &verdicts);
    if (g_variant_iter_n_children(verdicts) != g_strv_length(from->tasks->pdata[index]))
        return;
    status->verdicts = verdict_array_new();
    for (workload_verdict one;
         g_variant_iter_next(verdicts, "(tm^ay)", &one.failed_runs, &one.conflict);)
        g_array_append_val(status->verdicts, one);
}

bool task_status_write(const order *from, unsigned index, const task_status *status, GError **error)
{
    GVariantBuilder verdicts;
    g_variant_builder_init(&verdicts, G_VARIANT_TYPE("a(tmay)"));
    for (unsigned i = 0; status->verdicts && i < status->verdicts->len; i++) {
        const workload_verdict *one = &g_array_index(status->verdicts, workload_verdict, i);
        g_variant_builder_add(&verdicts, "(tm^ay)", one->failed_runs, one->conflict);
    }
    g_autofree char *path = status_path(from, index);
    return record_write(
        path, g_variant_new(STATUS_FORMAT, status->node, status->kind, status->runs, &verdicts),
        error);
}
