#include "slurm/watch.h"

#include "results/set.h"

#include <stdio.h>
#include <string.h>

static void free_task(gpointer entry)
{
    watched_task *task = entry;
    task_status_clear(&task->status);
    g_free(task->counted_path);
    g_free(task);
}

static void add_tasks(watch *self, const order *from)
{
    for (unsigned index = 0; index < from->tasks->len; index++) {
        watched_task *task = g_new(watched_task, 1);
        *task = (watched_task){.from = from, .index = index};
        g_ptr_array_add(self->tasks, task);
    }
}

watch *watch_open(const char *results, GError **error)
{
    GPtrArray *orders = orders_read(results, error);
    if (!orders)
        return NULL;
    watch *self = g_new(watch, 1);
    *self = (watch){orders, g_ptr_array_new_with_free_func(free_task), g_ptr_array_new()};
    for (unsigned i = 0; i < orders->len; i++)
        add_tasks(self, orders->pdata[i]);
    return self;
}

void watch_free(watch *self)
{
    g_ptr_array_unref(self->tasks);
    g_ptr_array_unref(self->orders);
    g_ptr_array_unref(self->queue);
    g_free(self);
}

void watch_add(watch *self, order *submitted)
{
    g_ptr_array_add(self->orders, submitted);
    add_tasks(self, submitted);
}

static char *users_of(const GPtrArray *orders)
{
    GString *list = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < orders->len; i++) {
        unsigned user = ((const order *)orders->pdata[i])->terms.user;
        if (g_hash_table_add(seen, GUINT_TO_POINTER(user)))
            g_string_append_printf(list, "%s%u", list->len ? "," : "", user);
    }
    return g_string_free(list, FALSE);
}

static char *task_label(const char *order_name, unsigned index)
{
    return g_strdup_printf("%s %u", order_name, index);
}

/* A task that was passed on to another node has two jobs, of which the livelier counts. */
static GHashTable *jobs_by_task(const GPtrArray *queue)
{
    GHashTable *jobs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < queue->len; i++) {
        slurm_job *job = queue->pdata[i];
        g_autofree char *name = order_name_in(job->command);
        g_autofree char *label = task_label(name, job->index);
        const slurm_job *other = g_hash_table_lookup(jobs, label);
        if (!other || job->phase > other->phase ||
            (job->phase == other->phase && g_str_equal(other->state, "COMPLETED")))
            g_hash_table_replace(jobs, g_steal_pointer(&label), job);
    }
    return jobs;
}

bool watch_refresh(watch *self, GError **error)
{
    if (self->orders->len == 0)
        return true;
    g_autofree char *users = users_of(self->orders);
    GPtrArray *queue = slurm_queue(users, error);
    if (!queue)
        return false;
    g_ptr_array_unref(self->queue);
    self->queue = queue;
    g_autoptr(GHashTable) jobs = jobs_by_task(queue);
    for (unsigned i = 0; i < self->tasks->len; i++) {
        watched_task *task = self->tasks->pdata[i];
        g_autofree char *label = task_label(task->from->name, task->index);
        task->job = g_hash_table_lookup(jobs, label);
        bool ended = task_phase(task) == JOB_ENDED;
        if (!task->settled || !ended)
            task_status_read(task->from, task->index, &task->status);
        task->settled = ended;
    }
    return true;
}

job_phase task_phase(const watched_task *task)
{
    return task->job ? task->job->phase : JOB_ENDED;
}

const char *const *task_workloads(const watched_task *task)
{
    return task->from->tasks->pdata[task->index];
}

uint64_t task_count_runs(watched_task *task)
{
    if (!task->status.kind)
        return 0;
    g_autofree char *folder = order_task_folder(task->from, task->index);
    g_autofree char *path = g_build_filename(folder, task->status.kind, RUNS_FILE, NULL);
    if (g_strcmp0(path, task->counted_path) != 0) {
        g_free(task->counted_path);
        task->counted_path = g_strdup(path);
        task->counted_bytes = task->counted_lines = 0;
    }
    FILE *rows = fopen(path, "re");
    if (rows && fseeko(rows, (off_t)task->counted_bytes, SEEK_SET) == 0)
        for (int byte; (byte = getc(rows)) != EOF; task->counted_bytes++)
            task->counted_lines += byte == '\n';
    if (rows)
        fclose(rows);
    return MAX(task->counted_lines, 1) - 1; /* the header */
}

/* NULL if there is no such file. */
static char *last_line(const char *path)
{
    FILE *log = fopen(path, "re");
    if (!log)
        return NULL;
    char tail[1024] = "";
    if (fseeko(log, 1 - (off_t)sizeof tail, SEEK_END) != 0)
        fseeko(log, 0, SEEK_SET);
    tail[fread(tail, 1, sizeof tail - 1, log)] = '\0';
    fclose(log);
    const char *line_end = strrchr(g_strchomp(tail), '\n');
    return g_utf8_make_valid(line_end ? line_end + 1 : tail, -1);
}

char *task_explain_end(const watched_task *task)
{
    const char *const *workloads = task_workloads(task);
    unsigned others = g_strv_length((GStrv)workloads) - 1;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "the job for %s", workloads[0]);
    if (others)
        g_string_append_printf(text, " and %u more", others);
    g_string_append(text, " ended before it was done");
    if (task->job)
        g_string_append_printf(text, " (%s)", task->job->state);

    g_autofree char *log = order_task_log(task->from, task->index);
    g_autofree char *line = last_line(log);
    if (line)
        g_string_append_printf(text, ". Its log, %s, ends: %s", log, line);
    else if (task->job && g_str_equal(task->job->state, "FAILED"))
        g_string_append(text, ", and left no log. Is the folder on a shared file system?");
    return g_string_free(text, FALSE);
}
