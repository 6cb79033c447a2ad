#include "profile/graph/recording.h"

#include "profile/graph/builder.h"

/* Inside a merged task the clock is not read: its span is estimated from the longest chain of its
 * tasks, as if all were equally long and each join waited for all earlier children. */
typedef struct chain {
    uint64_t own, latest_child;
} chain;

struct recording {
    recording_plan plan;
    builder *built;
    heist_time mark; /* where the stretch began */
    uint64_t begun, jobs;
    unsigned next_kept;
    unsigned depth; /* of kept tasks */
    bool forked;    /* the next task to begin is a fork, not a job */
    bool in_root;   /* the job that is the root runs */
    GArray *is_job; /* bool, for each running kept task */
    bool after_job; /* the last thing that happened is that a job ended */
    /* The merged task that runs. */
    chain *chains;
    size_t merged_depth, chains_size;
    uintptr_t merged_key;
    uint64_t merged_number;
};

recording *recording_new(const recording_plan *plan)
{
    recording *self = g_new(recording, 1);
    *self = (recording){.plan = *plan,
                        .built = builder_new(plan->breaks),
                        .is_job = g_array_new(FALSE, FALSE, sizeof(bool))};
    return self;
}

/* No address is as low. */
static uintptr_t key_of_jobs(const recording *self)
{
    return self->depth + 1;
}

static lapse end_stretch(const recording *self)
{
    heist_time length = self->plan.clock() - self->mark;
    return (lapse){(double)MAX(length, 0) / (double)HEIST_SECOND, self->plan.stretch_tare};
}

static void enter_merged(recording *self)
{
    if (self->merged_depth == self->chains_size) {
        self->chains_size = 2 * self->chains_size + 64;
        self->chains = g_renew(chain, self->chains, self->chains_size);
    }
    uint64_t start = self->merged_depth ? self->chains[self->merged_depth - 1].own : 0;
    self->chains[self->merged_depth++] = (chain){start, 0};
}

static void leave_merged(recording *self)
{
    const chain *ended = &self->chains[--self->merged_depth];
    uint64_t longest = MAX(ended->own + 1, ended->latest_child);
    if (self->merged_depth > 0) {
        chain *parent = &self->chains[self->merged_depth - 1];
        parent->latest_child = MAX(parent->latest_child, longest);
        return;
    }
    lapse work = end_stretch(self);
    uint64_t tasks = self->begun - self->merged_number;
    work.tare += (double)(tasks - 1) * self->plan.fork_tare;
    double share = (double)longest / (double)tasks;
    builder_merge(self->built, self->merged_key, tasks, work,
                  (lapse){work.seconds * share, work.tare * share});
    self->after_job = self->merged_key == key_of_jobs(self);
    self->mark = self->plan.clock();
}

static void merged_event(recording *self, heist_event event)
{
    chain *running = &self->chains[self->merged_depth - 1];
    if (event == HEIST_EVENT_BEGIN) {
        self->begun++;
        enter_merged(self);
    } else if (event == HEIST_EVENT_END) {
        leave_merged(self);
    } else if (event == HEIST_EVENT_JOIN) {
        running->own = MAX(running->own, running->latest_child);
    }
}

static bool is_kept(recording *self, uint64_t number)
{
    const GArray *kept = self->plan.kept;
    while (self->next_kept < kept->len && g_array_index(kept, uint64_t, self->next_kept) < number)
        self->next_kept++;
    return self->next_kept < kept->len && g_array_index(kept, uint64_t, self->next_kept) == number;
}

static void begin(recording *self, uintptr_t id, bool job)
{
    uint64_t number = self->begun++;
    if (number == 0 && !self->plan.driven) {
        self->in_root = true;
        return;
    }
    uintptr_t key = job ? key_of_jobs(self) : id;
    self->jobs += job;
    if (is_kept(self, number)) {
        builder_fork(self->built, key);
        g_array_append_val(self->is_job, job);
        self->depth++;
    } else {
        self->merged_key = key;
        self->merged_number = number;
        enter_merged(self);
    }
}

static void end(recording *self)
{
    if (self->depth == 0) {
        self->in_root = false;
        return;
    }
    builder_end(self->built);
    self->after_job = g_array_index(self->is_job, bool, --self->depth);
    g_array_set_size(self->is_job, self->depth);
}

/* The watch is stopped while the graph grows, so that every stretch has the same tare. */
static void timed_event(recording *self, heist_event event, uintptr_t id)
{
    lapse stretch = end_stretch(self);
    bool job = event == HEIST_EVENT_BEGIN && !self->forked;
    if (self->after_job && !job)
        builder_join(self->built, key_of_jobs(self));
    self->after_job = self->forked = false;
    if (self->in_root || self->depth > 0)
        builder_work(self->built, stretch);
    if (event == HEIST_EVENT_BEGIN)
        begin(self, id, job);
    else if (event == HEIST_EVENT_END)
        end(self);
    else
        builder_join(self->built, id);
    self->mark = self->plan.clock();
}

void recording_event(recording *self, heist_event event, uintptr_t id)
{
    if (self->merged_depth > 0)
        merged_event(self, event);
    else if (event == HEIST_EVENT_FORK || event == HEIST_EVENT_GROUP_FORK)
        self->forked = true;
    else if (event == HEIST_EVENT_BEGIN || event == HEIST_EVENT_END || event == HEIST_EVENT_JOIN)
        timed_event(self, event, id);
}

GArray *recording_finish(recording *self, uint64_t *jobs)
{
    while (self->merged_depth > 0 || self->depth > 0)
        recording_event(self, HEIST_EVENT_END, 0);
    GArray *graph = builder_finish(self->built);
    *jobs = self->jobs;
    g_array_unref(self->is_job);
    g_free(self->chains);
    g_free(self);
    return graph;
}
