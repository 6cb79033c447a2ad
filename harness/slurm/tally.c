#include "slurm/tally.h"

#include "sweep/progress.h"

#include <inttypes.h>
#include <stdio.h>

/* A job's runs are known only once it has a node, since `max` depends on that. */
static char *describe(const GPtrArray *tasks)
{
    unsigned count[JOB_RUNNING + 1] = {0};
    uint64_t stored = 0, asked = 0;
    bool more_to_come = false;
    const char *reason = NULL;
    for (unsigned i = 0; i < tasks->len; i++) {
        watched_task *task = tasks->pdata[i];
        count[task_phase(task)]++;
        uint64_t runs = task_count_runs(task);
        stored += runs;
        asked += MAX(task->status.runs, runs);
        more_to_come |= !task->status.node && task_phase(task) >= JOB_WAITING;
        if (task_phase(task) == JOB_WAITING && !g_str_equal(task->job->reason, "None"))
            reason = task->job->reason;
    }
    GString *line = g_string_new(NULL);
    if (asked)
        g_string_printf(line, "%" PRIu64 "/%" PRIu64 "%s runs; ", stored, asked,
                        more_to_come ? "+" : "");
    g_string_append_printf(line, "jobs: %u ended, %u running, %u waiting",
                           count[JOB_ENDED] + count[JOB_ENDING], count[JOB_RUNNING],
                           count[JOB_WAITING]);
    if (reason)
        g_string_append_printf(line, " (%s)", reason);
    return g_string_free(line, FALSE);
}

void tally_show(tally *self, const GPtrArray *tasks)
{
    g_autofree char *line = describe(tasks);
    self->on_screen = progress_has_terminal();
    if (self->on_screen)
        progress_draw(line);
    else if (g_strcmp0(line, self->shown) != 0)
        fprintf(stderr, "%s\n", line);
    g_free(self->shown);
    self->shown = g_steal_pointer(&line);
}

void tally_hide(tally *self)
{
    if (self->on_screen)
        progress_draw("");
    self->on_screen = false;
}

void tally_clear(tally *self)
{
    tally_hide(self);
    g_clear_pointer(&self->shown, g_free);
}
