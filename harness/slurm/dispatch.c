#include "slurm/dispatch.h"

#include "slurm/options.h"
#include "slurm/tally.h"
#include "slurm/transfer.h"
#include "sweep/plan/identity.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In seconds. Slurm is asked less often as the wait goes on: its controller serves everyone. */
static const double shortest_pause = 0.5, longest_pause = 30;
static const double patience_with_ending = 45, patience_with_squeue = 600;

/* One workload, and what its tasks so far amount to. */
typedef struct part {
    const char *name;
    const watched_task *latest;
    const char *home; /* the node on which it last ran */
    bool queued;
    const workload_verdict *done; /* NULL until all that is asked for has been measured */
    bool had_its_turn; /* this command has submitted it, or has found it queued as it would be */
} part;

typedef struct dispatch {
    store *rows;
    char *results; /* the folder, as nodes can find it */
    const order_terms *terms;
    GPtrArray *parts;
    GHashTable *part_named;
    watch *seen;
    GPtrArray *awaited;    /* watched_task *: those of our workloads that we have seen queued */
    GHashTable *known;     /* the same as a set */
    GHashTable *collected; /* a set of tasks that have ended */
    tally shown;
    bool cancelling, told_of_sharing;
} dispatch;

static void hash_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

char *dispatch_request(const GPtrArray *experiments, const manifest *run)
{
    g_autoptr(GChecksum) sum = identity_new();
    for (unsigned i = 0; i < experiments->len; i++) {
        const experiment *asked = experiments->pdata[i];
        hash_text(sum, asked->section ? asked->section : "");
        for (option_id option = 0; option < OPTION_COUNT; option++) {
            g_autoptr(GPtrArray) all = experiment_get_all(asked, option);
            hash_text(sum, option_table[option].name);
            for (unsigned j = 0; option != OPTION_OUT && option != OPTION_FORMAT && j < all->len;
                 j++)
                hash_text(sum, ((const setting *)all->pdata[j])->value);
        }
    }
    json_auto_t *code = json_pack("[s O O]", run->build, run->sources, run->peers);
    g_autofree char *text = json_dumps(code, JSON_SORT_KEYS);
    hash_text(sum, text);
    return g_strdup(g_checksum_get_string(sum));
}

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void G_GNUC_PRINTF(2, 3) say(dispatch *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    tally_hide(&self->shown);
    fprintf(stderr, "%s\n", line);
}

/* Returns whether the task has any of our workloads. */
static bool weigh_task(dispatch *self, const watched_task *task)
{
    bool ours = false;
    bool as_asked = g_str_equal(task->from->terms.request, self->terms->request);
    const char *const *names = task_workloads(task);
    for (unsigned i = 0; names[i]; i++) {
        part *work = g_hash_table_lookup(self->part_named, names[i]);
        if (!work)
            continue;
        ours = true;
        work->latest = task;
        work->home = task->status.node ? task->status.node : work->home;
        work->queued |= task_phase(task) != JOB_ENDED;
        work->had_its_turn |= as_asked && task_phase(task) >= JOB_WAITING;
        if (as_asked && task->status.verdicts)
            work->done = &g_array_index(task->status.verdicts, workload_verdict, i);
    }
    return ours;
}

static void await(dispatch *self, watched_task *task)
{
    if (g_hash_table_add(self->known, task))
        g_ptr_array_add(self->awaited, task);
}

static bool look(dispatch *self, GError **error)
{
    if (!watch_refresh(self->seen, error))
        return false;
    for (unsigned i = 0; i < self->parts->len; i++) {
        part *work = self->parts->pdata[i];
        *work = (part){.name = work->name, .had_its_turn = work->had_its_turn};
    }
    for (unsigned i = 0; i < self->seen->tasks->len; i++) {
        watched_task *task = self->seen->tasks->pdata[i];
        if (!weigh_task(self, task) || task_phase(task) == JOB_ENDED)
            continue;
        await(self, task);
        if (task->job->shares_node && !self->told_of_sharing)
            say(self, "heist: warning: this partition lets other jobs share a node, whatever is "
                      "asked for (OverSubscribe=FORCE), so they may disturb the times");
        self->told_of_sharing |= task->job->shares_node;
    }
    return true;
}

static bool left_a_gap(const dispatch *self, const watched_task *task)
{
    for (const char *const *name = task_workloads(task); !task->status.verdicts && *name; name++) {
        const part *work = g_hash_table_lookup(self->part_named, *name);
        if (work && work->latest == task && !work->done)
            return true;
    }
    return false;
}

/* Tasks that still run are collected only on leaving, which keeps each one's rows together. */
static bool collect(dispatch *self, bool leaving, GError **error)
{
    bool any = false;
    for (unsigned i = 0; i < self->seen->tasks->len; i++) {
        watched_task *task = self->seen->tasks->pdata[i];
        bool ended = task_phase(task) == JOB_ENDED;
        if (!ended)
            g_hash_table_remove(self->collected, task); /* an ended job can be requeued */
        if (ended ? !g_hash_table_add(self->collected, task) : !leaving)
            continue;
        if (!transfer_from_task(self->rows, task->from, task->index, error))
            return false;
        any = true;
        if (ended && !self->cancelling && left_a_gap(self, task)) {
            g_autofree char *why = task_explain_end(task);
            say(self, "heist: %s", why);
        }
    }
    /* The jobs that are submitted next read these rows, from other machines. */
    return !any || store_checkpoint(self->rows, &(conditions){0}, error);
}

static bool submit(dispatch *self, const GPtrArray *workloads, const char *node, unsigned limit,
                   GError **error)
{
    const GPtrArray *orders = self->seen->orders;
    unsigned number = orders->len ? ((const order *)orders->pdata[orders->len - 1])->number + 1 : 1;
    g_autoptr(order) made =
        order_create(self->results, number, self->terms, workloads, MAX(limit, 1), error);
    if (!made)
        return false;
    unsigned tasks = made->tasks->len;
    tally_hide(&self->shown);
    g_autofree char *job = order_submit(made, 0, tasks, limit > 0, node, error);
    if (!job) {
        order_withdraw(made);
        return false;
    }
    say(self, "Submitted job %s: %u workload%s in %u task%s%s%s", job, workloads->len,
        workloads->len == 1 ? "" : "s", tasks, tasks == 1 ? "" : "s", node ? ", on " : "",
        node ? node : "");
    watch_add(self->seen, g_steal_pointer(&made));
    for (unsigned i = self->seen->tasks->len - tasks; i < self->seen->tasks->len; i++)
        await(self, self->seen->tasks->pdata[i]);
    return true;
}

/* Sorts the workloads that are due into lists by their node; those without one go under "". */
static GHashTable *take_due(dispatch *self)
{
    GHashTable *by_home =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    bool placed = sbatch_options_name_nodes((const char *const *)self->terms->sbatch_options);
    for (unsigned i = 0; i < self->parts->len; i++) {
        part *work = self->parts->pdata[i];
        if (work->done || work->queued || work->had_its_turn)
            continue;
        work->had_its_turn = true;
        const char *home = work->home && !placed ? work->home : "";
        if (!g_hash_table_contains(by_home, home))
            g_hash_table_insert(by_home, g_strdup(home), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_home, home), (gpointer)work->name);
    }
    return by_home;
}

/* A workload goes back to its node, unless that cannot take it. */
static bool submit_due(dispatch *self, GHashTable *by_home, GError **error)
{
    unsigned limit = slurm_array_limit();
    g_autoptr(GHashTable) usable = NULL;
    g_autoptr(GPtrArray) anywhere = g_ptr_array_new();
    GHashTableIter homes;
    g_hash_table_iter_init(&homes, by_home);
    for (gpointer key = NULL, workloads = NULL; g_hash_table_iter_next(&homes, &key, &workloads);) {
        const char *node = key;
        if (*node && !usable)
            usable = slurm_usable_nodes();
        g_autoptr(GError) refusal = NULL;
        if (*node && g_hash_table_contains(usable, node) &&
            submit(self, workloads, node, limit, &refusal))
            continue;
        /* A time-out of the controller, say, is no reason to leave the node. */
        if (refusal && !strstr(refusal->message, "node"))
            return fail_input(error, "%s", refusal->message);
        if (*node)
            say(self,
                "heist: note: %s cannot take these jobs, so what began there goes on elsewhere; on "
                "an unlike node it starts anew",
                node);
        g_ptr_array_extend(anywhere, workloads, NULL, NULL);
    }
    return anywhere->len == 0 || submit(self, anywhere, NULL, limit, error);
}

static unsigned count_awaited(const dispatch *self, job_phase from, job_phase to)
{
    unsigned count = 0;
    for (unsigned i = 0; i < self->awaited->len; i++)
        count += task_phase(self->awaited->pdata[i]) >= from &&
                 task_phase(self->awaited->pdata[i]) <= to;
    return count;
}

/* Again after each look, since a job may have passed its task on to another meanwhile. */
static bool cancel_awaited(const dispatch *self, GError **error)
{
    g_autoptr(GHashTable) cancelled = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < self->awaited->len; i++) {
        const watched_task *task = self->awaited->pdata[i];
        if (task_phase(task) >= JOB_WAITING && g_hash_table_add(cancelled, task->job->number) &&
            !slurm_cancel(task->job->number, error))
            return false;
    }
    return true;
}

static bool cancel(dispatch *self, GError **error)
{
    self->cancelling = true;
    say(self, "Cancelling the jobs.");
    for (double end = now() + patience_with_ending;; g_usleep(G_USEC_PER_SEC / 2)) {
        if (!look(self, error) || !cancel_awaited(self, error))
            return false;
        if (count_awaited(self, JOB_ENDING, JOB_RUNNING) == 0 || now() > end)
            return collect(self, true, error) && fail_run(error, "interrupted");
    }
}

static void pause_since(double start)
{
    double end = now() + CLAMP((now() - start) / 20, shortest_pause, longest_pause);
    while (now() < end && !launcher_interruption())
        g_usleep(G_USEC_PER_SEC / 20);
}

/* Jobs outlive a restart of the controller, and so does the wait for them. */
static bool look_patiently(dispatch *self, GError **error)
{
    double start = now();
    for (bool first = true; !launcher_interruption(); first = false) {
        g_autoptr(GError) fault = NULL;
        if (look(self, &fault))
            break;
        if (fault->domain == G_SPAWN_ERROR || now() - start > patience_with_squeue)
            return fail_run(error, "%s", fault->message);
        if (first)
            say(self, "heist: %s; trying again", fault->message);
        pause_since(start);
    }
    return true;
}

static bool follow(dispatch *self, bool detach, GError **error)
{
    if (!look(self, error))
        return false;
    for (double start = now(); !launcher_interruption();) {
        if (!collect(self, false, error))
            return false;
        g_autoptr(GHashTable) due = take_due(self);
        if (g_hash_table_size(due) > 0) {
            if (!submit_due(self, due, error))
                return false;
        } else {
            if (self->awaited->len > 0)
                tally_show(&self->shown, self->awaited);
            /* Whether a job that is ending leaves a gap shows only when it has ended. */
            bool stays = detach ? count_awaited(self, JOB_ENDING, JOB_ENDING) > 0 &&
                                      now() - start < patience_with_ending
                                : count_awaited(self, JOB_ENDING, JOB_RUNNING) > 0;
            if (!stays)
                return collect(self, true, error);
            pause_since(start);
        }
        if (!look_patiently(self, error))
            return false;
    }
    return cancel(self, error);
}

static void find_parts(dispatch *self, const plan *cells)
{
    for (unsigned i = 0; i < cells->cells->len; i++) {
        const char *name = ((const plan_cell *)cells->cells->pdata[i])->key.workload;
        if (g_hash_table_contains(self->part_named, name))
            continue;
        part *work = g_new(part, 1);
        *work = (part){.name = name};
        g_ptr_array_add(self->parts, work);
        g_hash_table_insert(self->part_named, (gpointer)name, work);
    }
}

static dispatch_outcome outcome_of(const dispatch *self)
{
    dispatch_outcome outcome = {0};
    for (unsigned i = 0; i < self->parts->len; i++) {
        const part *work = self->parts->pdata[i];
        outcome.queued += !work->done && work->queued;
        outcome.incomplete += !work->done && !work->queued;
        outcome.verdict.failed_runs += work->done ? work->done->failed_runs : 0;
        if (work->done && !outcome.verdict.conflict)
            outcome.verdict.conflict = g_strdup(work->done->conflict);
    }
    return outcome;
}

bool dispatch_run(store *rows, const plan *cells, const order_terms *terms, bool detach,
                  dispatch_outcome *outcome, GError **error)
{
    g_autofree char *results = realpath(cells->options.out, NULL);
    if (!results)
        return fail_run(error, "cannot find %s: %s", cells->options.out, g_strerror(errno));
    g_autoptr(watch) seen = watch_open(results, error);
    if (!seen)
        return false;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) awaited = g_ptr_array_new();
    g_autoptr(GHashTable) part_named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) collected = g_hash_table_new(NULL, NULL);
    dispatch self = {.rows = rows,
                     .results = results,
                     .terms = terms,
                     .parts = parts,
                     .part_named = part_named,
                     .seen = seen,
                     .awaited = awaited,
                     .known = known,
                     .collected = collected};
    find_parts(&self, cells);
    bool followed = follow(&self, detach, error);
    unsigned left = followed ? 0 : count_awaited(&self, JOB_WAITING, JOB_RUNNING);
    if (left)
        say(&self, "heist: note: %u of the sweep's jobs may still be queued or running", left);
    tally_clear(&self.shown);
    if (followed)
        *outcome = outcome_of(&self);
    return followed;
}
