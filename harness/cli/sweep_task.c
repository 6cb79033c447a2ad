#include "cli/sweep_task.h"

#include "cli/bench.h"
#include "slurm/client.h"
#include "slurm/options.h"
#include "slurm/status.h"
#include "slurm/transfer.h"
#include "sweep/measure/answers.h"
#include "sweep/provenance.h"
#include "sweep/rounds.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct task {
    bench_request request; /* first, so that take_experiments finds the rest */
    order *from;
    slurm_allocation here;
    const char *const *workloads;
} task;

/* Slurm may requeue a job to any node. The task then goes back to its own in a new job, which is
 * queued before this one ends, so that it is never taken for lost. */
static bool pass_on(const task *self)
{
    g_auto(task_status) earlier = {0};
    task_status_read(self->from, self->here.index, &earlier);
    if (!earlier.node || g_str_equal(earlier.node, self->here.node) ||
        sbatch_options_name_nodes((const char *const *)self->from->terms.sbatch_options))
        return false;
    g_autoptr(GHashTable) usable = slurm_usable_nodes();
    g_autoptr(GError) refusal = NULL;
    g_autofree char *job = g_hash_table_contains(usable, earlier.node)
                               ? order_submit(self->from, self->here.index, 1, self->here.in_array,
                                              earlier.node, &refusal)
                               : NULL;
    if (job)
        fprintf(stderr, "Passed on to job %s, on %s, where the task began.\n", job, earlier.node);
    else
        fprintf(stderr, "heist: note: the task began on %s, and goes on on %s: %s\n", earlier.node,
                self->here.node, refusal ? refusal->message : "that node takes no jobs");
    return job != NULL;
}

static bool take_experiments(const bench_request *given, GPtrArray *experiments,
                             GError **error G_GNUC_UNUSED)
{
    order_terms *terms = &((const task *)given)->from->terms;
    g_ptr_array_extend_and_steal(experiments, g_steal_pointer(&terms->experiments));
    return true;
}

/* Takes other tasks' cells out of the plan, and returns the rest as an array for each workload. */
static GPtrArray *keep_own_cells(const task *self, plan *cells)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) list_named = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *name = self->workloads; *name; name++) {
        g_ptr_array_add(lists, g_ptr_array_new());
        g_hash_table_insert(list_named, (gpointer)*name, lists->pdata[lists->len - 1]);
    }
    for (unsigned i = cells->cells->len; i-- > 0;) {
        plan_cell *cell = cells->cells->pdata[i];
        GPtrArray *list = g_hash_table_lookup(list_named, cell->key.workload);
        if (list)
            g_ptr_array_add(list, cell);
        else
            g_ptr_array_remove_index_fast(cells->cells, i);
    }
    return lists;
}

/* Opens the task's folder for this kind of machine, with the rows that the sweep has of it. */
static recorder *open_rows(const task *self, const bench *work, const char *const *argv,
                           char **kind, GError **error)
{
    g_autoptr(manifest) run = provenance_full(work->processes, work->plan, work->experiments, argv);
    *kind = g_strdup(run->host.kind);
    g_autofree char *results = order_results_folder(self->from);
    g_autofree char *sweep_path = g_build_filename(results, MANIFEST_FILE, NULL);
    g_autoptr(manifest) sweep = manifest_read(sweep_path, error);
    if (!sweep || !manifest_same_code(run, sweep, error)) {
        g_prefix_error(error, "%s cannot add to %s: ", self->here.node, results);
        return NULL;
    }
    g_autofree char *parent = order_task_folder(self->from, self->here.index);
    g_autofree char *folder = g_build_filename(parent, *kind, NULL);
    g_autoptr(store) rows = store_open(folder, g_steal_pointer(&run), error);
    if (!rows || !transfer_to_task(rows, *kind, self->workloads, results, sweep, error))
        return NULL;
    /* Those rows keep their own nodes; from here on, rows get this one. */
    g_clear_pointer(&rows, store_close);
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
    manifest *again = manifest_read(path, error);
    if (!again)
        return NULL;
    again->node = g_strdup(self->here.node);
    return recorder_in_folder(folder, again, work->processes, error);
}

static bool measure(const task *self, bench *work, const char *const *argv, GError **error)
{
    g_autoptr(GPtrArray) lists = keep_own_cells(self, work->plan);
    g_auto(task_status) status = {.node = g_strdup(self->here.node)};
    for (unsigned i = 0; i < work->plan->cells->len; i++)
        status.runs += ((const plan_cell *)work->plan->cells->pdata[i])->options.rounds;
    g_autoptr(recorder) rows = open_rows(self, work, argv, &status.kind, error);
    if (!rows || !task_status_write(self->from, self->here.index, &status, error) ||
        !bench_measure(work, rows, error))
        return false;
    status.verdicts = verdict_array_new();
    for (unsigned i = 0; i < lists->len; i++) {
        workload_verdict one = {rounds_failed_runs(lists->pdata[i], recorder_results(rows)),
                                answers_conflict(lists->pdata[i], recorder_results(rows))};
        g_array_append_val(status.verdicts, one);
    }
    return task_status_write(self->from, self->here.index, &status, error);
}

exit_code sweep_task_main(const char *folder, const char *const *argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(order) from = order_read(folder, &error);
    task self = {.from = from};
    if (!from || !slurm_allocation_read(&self.here, &error))
        return cli_error(error);
    if (self.here.index >= from->tasks->len)
        return cli_fail(EXIT_BAD_INPUT, "%s has no task %u", folder, self.here.index);
    if (chdir(from->terms.directory) != 0)
        return cli_fail(EXIT_BAD_INPUT, "%s cannot enter %s: %s", self.here.node,
                        from->terms.directory, g_strerror(errno));
    if (pass_on(&self))
        return EXIT_FINE;

    self.workloads = from->tasks->pdata[self.here.index];
    self.request =
        (bench_request){.show_output = from->terms.show_output, .job_cpus = self.here.cpus};
    exit_code code = EXIT_FINE;
    g_autoptr(bench) work = bench_start(&self.request, take_experiments, PLAN_ALL_SETTINGS, &code);
    if (!work)
        return code;
    return measure(&self, work, argv, &error) ? EXIT_FINE : cli_error(error);
}
