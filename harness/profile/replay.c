#include "profile/replay.h"

#include "stats/interval.h"

#include <math.h>

#define NOWHERE UINT32_MAX
#define MOST_REPETITIONS 15
#define STEPS_TO_REPEAT 30000

/* As in the runtime: sched/search.c, sched/demand.h and sched/stealing.c. */
#define SPIN_SECONDS 50e-6
#define FULL_STOCK 4
#define LEAN_STOCK 2
#define UNSTOLEN_UNTIL_LEAN 64
#define ALLOWANCE(workers) (64 + 4 * (workers))

/* What a worker goes back to when a task ends. */
typedef struct frame {
    uint32_t fork;   /* the recorded fork that runs, or NOWHERE for a call */
    uint32_t resume; /* after a call, the next step; otherwise the join it helps, or NOWHERE */
} frame;

typedef struct worker {
    double clock; /* when it next acts, or since when it is idle */
    uint32_t at;  /* the step whose work it has done by then; NOWHERE without a task */
    bool idle;
    bool searching; /* it has been told of work, and has not looked yet */
    bool woken;     /* from sleep, to search */
    bool declines;  /* under `stealing`: its forks are calls until its stock runs low */
    unsigned allowance;
    double unstolen;     /* forks that it has recorded since it was last robbed */
    GQueue forks;        /* links of `simulation.links`, the oldest first */
    double robbed_until; /* thieves take turns */
    GArray *frames;
} worker;

typedef struct simulation {
    const GArray *steps;
    heist_scheduler scheduler;
    const machine_costs *costs;
    worker *workers;
    unsigned count, idle, searching;
    GRand *random;
    unsigned *earliest; /* a tournament over the workers, whose leaves start at `count` */
    double queue_until; /* under `shared`: the lock is spoken for until then */
    uint64_t recorded;  /* forks so far */
    size_t waiting;
    /* By step. */
    GList *links;      /* a waiting fork's `data` is its owner */
    uint64_t *serials; /* of a waiting fork, and of the oldest that a join waits for */
    uint32_t *pending; /* of a join: its recorded forks that have not ended */
    worker **joiners;
} simulation;

static double due(const simulation *sim, unsigned index)
{
    return sim->workers[index].idle ? INFINITY : sim->workers[index].clock;
}

static void requeue(simulation *sim, const worker *changed)
{
    for (size_t node = (sim->count + (size_t)(changed - sim->workers)) / 2; node > 0; node /= 2) {
        unsigned left = sim->earliest[2 * node], right = sim->earliest[2 * node + 1];
        sim->earliest[node] = due(sim, right) < due(sim, left) ? right : left;
    }
}

static uint32_t step_of(const simulation *sim, const GList *link)
{
    return (uint32_t)(link - sim->links);
}

/* Computes for `work` seconds, and records `forks` forks meanwhile. */
static void spend(simulation *sim, worker *self, double work, double forks)
{
    const machine_costs *costs = sim->costs;
    if (sim->scheduler != HEIST_SHARED || sim->count == 1 || forks == 0) {
        self->clock +=
            work + forks * (sim->scheduler == HEIST_SHARED ? costs->shared_fork : costs->fork);
        return;
    }
    double turns = forks * costs->contended_fork;
    sim->queue_until = fmax(sim->queue_until, self->clock) + turns;
    self->clock = fmax(self->clock + work + turns, sim->queue_until);
}

static unsigned stock_of(const worker *self)
{
    return self->unstolen < UNSTOLEN_UNTIL_LEAN ? FULL_STOCK : LEAN_STOCK;
}

/* How many of a piece's merged forks `stealing` records, if they form a balanced tree: those that
 * are reached with fewer recorded ones waiting than the stock has room for. */
static double recorded_with_stock(double forks, unsigned waiting, unsigned stock)
{
    double depth = log2(forks + 1), ways = 1, recorded = 0;
    for (unsigned more = 1; waiting + more <= stock; more++)
        recorded += ways *= fmax(depth - more + 1, 0) / more;
    return fmin(recorded, forks);
}

static double record_on_demand(worker *self, double forks)
{
    double full = recorded_with_stock(forks, self->forks.length, FULL_STOCK);
    double lean = recorded_with_stock(forks, self->forks.length, LEAN_STOCK);
    double recorded = fmin(full, lean + fmax(UNSTOLEN_UNTIL_LEAN - self->unstolen, 0));
    self->unstolen += recorded;
    return recorded;
}

static void go_to(simulation *sim, worker *self, uint32_t index)
{
    const step *next = step_at(sim->steps, index);
    self->at = index;
    bool on_demand = sim->scheduler == HEIST_STEALING && next->hidden > 0;
    spend(sim, self, next->work, on_demand ? record_on_demand(self, next->hidden) : next->hidden);
}

static bool sleeps(const worker *other, double now)
{
    return now - other->clock > SPIN_SECONDS;
}

static void rouse(simulation *sim, worker *self, worker *other, double now)
{
    bool asleep = sleeps(other, now);
    self->clock += asleep ? sim->costs->wake_call : 0;
    other->clock = fmax(other->clock, now + (asleep ? sim->costs->wake : 0));
    other->idle = false;
    other->searching = other->at == NOWHERE;
    other->woken = asleep;
    sim->idle--;
    sim->searching += other->searching;
    requeue(sim, other);
}

/* A worker that waits in a join takes only what that join waits for. */
static bool may_take(const simulation *sim, const worker *thief, uint32_t fork)
{
    const step *join = thief->at == NOWHERE ? NULL : step_at(sim->steps, thief->at);
    return !join || (join->first <= fork && fork < join->end);
}

/* One that spins; else the last to lie down without a task; else the last in a join. */
static worker *choose_helper(const simulation *sim, uint32_t fork, double now)
{
    worker *best = NULL;
    for (worker *other = sim->workers; sim->idle && other < sim->workers + sim->count; other++) {
        if (!other->idle || !may_take(sim, other, fork))
            continue;
        if (!sleeps(other, now))
            return other;
        bool alike = best && (other->at == NOWHERE) == (best->at == NOWHERE);
        if (!best || (alike ? other->clock > best->clock : other->at == NOWHERE))
            best = other;
    }
    return best;
}

static bool records(const simulation *sim, worker *self)
{
    if (sim->scheduler != HEIST_STEALING)
        return true;
    if (self->forks.length == 0)
        self->allowance = ALLOWANCE(sim->count);
    if (self->forks.length < stock_of(self))
        self->declines = false;
    else if (!self->declines && self->allowance > 0 && sim->idle + sim->searching > 0)
        self->allowance--;
    else
        self->declines = true;
    return !self->declines;
}

static void enter(simulation *sim, worker *self, frame back, uint32_t fork)
{
    g_array_append_val(self->frames, back);
    go_to(sim, self, fork + 1);
}

static void act_fork(simulation *sim, worker *self)
{
    uint32_t index = self->at;
    const step *fork = step_at(sim->steps, index);
    if (!records(sim, self)) {
        enter(sim, self, (frame){NOWHERE, fork->end + 1}, index);
        return;
    }
    double now = self->clock;
    sim->links[index].data = self;
    g_queue_push_tail_link(&self->forks, &sim->links[index]);
    sim->serials[index] = sim->recorded++;
    if (sim->pending[fork->join]++ == 0)
        sim->serials[fork->join] = sim->serials[index];
    sim->waiting++;
    self->unstolen++;
    spend(sim, self, 0, sim->scheduler == HEIST_STEALING ? fork->weight : 1);
    worker *helper = choose_helper(sim, index, now);
    if (helper && (sim->searching == 0 || !sleeps(helper, now)))
        rouse(sim, self, helper, now);
    go_to(sim, self, fork->end + 1);
}

static void act_end(simulation *sim, worker *self)
{
    frame back = g_array_index(self->frames, frame, self->frames->len - 1);
    g_array_set_size(self->frames, self->frames->len - 1);
    if (back.fork == NOWHERE) {
        go_to(sim, self, back.resume);
        return;
    }
    uint32_t join = step_at(sim->steps, back.fork)->join;
    worker *joiner = sim->joiners[join];
    if (--sim->pending[join] == 0 && joiner && joiner->idle && joiner->at == join)
        rouse(sim, self, joiner, self->clock);
    self->at = back.resume;
}

static GList *own_fork(const simulation *sim, worker *self)
{
    GList *newest = self->forks.tail;
    if (self->at == NOWHERE)
        return sim->scheduler == HEIST_SHARED ? NULL : newest;
    const step *join = step_at(sim->steps, self->at);
    if (sim->links[join->first].data == self && step_at(sim->steps, join->first)->end == join->end)
        return &sim->links[join->first];
    return newest && sim->serials[step_of(sim, newest)] >= sim->serials[self->at] ? newest : NULL;
}

/* Under `shared` the oldest of all; otherwise the oldest of a random victim. */
static GList *other_fork(simulation *sim, const worker *self)
{
    GList *best = NULL;
    unsigned victim = (unsigned)g_rand_int_range(sim->random, 0, (int32_t)sim->count);
    for (unsigned i = 0; sim->waiting && i < sim->count; i++) {
        victim = victim + 1 == sim->count ? 0 : victim + 1;
        GList *oldest = sim->workers[victim].forks.head;
        if (!oldest || !may_take(sim, self, step_of(sim, oldest)))
            continue;
        if (sim->scheduler != HEIST_SHARED)
            return oldest;
        if (!best || sim->serials[step_of(sim, oldest)] < sim->serials[step_of(sim, best)])
            best = oldest;
    }
    return best;
}

static void take(simulation *sim, worker *self, GList *link)
{
    uint32_t fork = step_of(sim, link);
    worker *owner = link->data;
    bool was_oldest = link == owner->forks.head;
    g_queue_unlink(&owner->forks, link);
    link->data = NULL;
    sim->waiting--;
    GList *uncovered = was_oldest ? owner->forks.head : NULL;
    worker *spinner = uncovered ? choose_helper(sim, step_of(sim, uncovered), self->clock) : NULL;
    if (spinner && !sleeps(spinner, self->clock))
        rouse(sim, self, spinner, self->clock);
    owner->unstolen = owner == self ? owner->unstolen : 0;
    owner->declines &= owner->forks.length >= stock_of(owner);
    if (owner != self) {
        /* The steals for which a piece stands are spread over its work. */
        double now = self->clock, turns = sim->costs->steal * step_at(sim->steps, fork)->weight;
        owner->allowance = ALLOWANCE(sim->count);
        owner->robbed_until = fmax(owner->robbed_until, now) + turns;
        self->clock += turns;
    }
    enter(sim, self, (frame){fork, self->at}, fork);
    if (owner != self)
        self->clock = fmax(self->clock, owner->robbed_until);
}

/* Forks woke nobody while it searched, so the last searcher to find work wakes two. So does one
 * that was woken itself. */
static void pass_on_search(simulation *sim, worker *self, double now)
{
    for (int woken = 0; woken < 2 && sim->waiting; woken++) {
        worker *helper = choose_helper(sim, NOWHERE, now);
        if (helper)
            rouse(sim, self, helper, now);
    }
}

static void look_for_work(simulation *sim, worker *self)
{
    double now = self->clock;
    bool passes_on = self->searching && (--sim->searching == 0 || self->woken);
    self->searching = false;
    GList *link = own_fork(sim, self);
    if (!link && !(link = other_fork(sim, self))) {
        self->idle = true;
        sim->idle++;
        return;
    }
    take(sim, self, link);
    if (passes_on)
        pass_on_search(sim, self, now);
}

static void act(simulation *sim, worker *self)
{
    node_kind kind = self->at == NOWHERE ? NODE_JOIN : step_at(sim->steps, self->at)->kind;
    if (kind == NODE_FORK) {
        act_fork(sim, self);
    } else if (kind == NODE_END) {
        act_end(sim, self);
    } else if (self->at != NOWHERE && sim->pending[self->at] == 0) {
        go_to(sim, self, self->at + 1);
    } else {
        if (self->at != NOWHERE)
            sim->joiners[self->at] = self;
        look_for_work(sim, self);
    }
}

static double repeat_once(simulation *sim)
{
    worker *root = sim->workers;
    double start = root->clock;
    go_to(sim, root, 0);
    for (worker *next = root; root->at != sim->steps->len - 1;) {
        requeue(sim, next);
        next = &sim->workers[sim->earliest[1]];
        if (next->idle) /* only in a graph that no run could have made */
            return NAN;
        act(sim, next);
    }
    return root->clock - start;
}

/* Which thief gets which task matters most where tasks are few, and there repeating is cheap. */
static double median_repetition(simulation *sim)
{
    double times[MOST_REPETITIONS];
    size_t count = CLAMP(STEPS_TO_REPEAT / sim->steps->len, 1, MOST_REPETITIONS);
    bool ended = !isnan(repeat_once(sim));
    for (size_t i = 0; ended && i < count; i++)
        ended = !isnan(times[i] = repeat_once(sim));
    return ended ? median_of(times, count) : NAN;
}

double replay(const GArray *steps, heist_scheduler scheduler, unsigned workers,
              const machine_costs *costs)
{
    g_autofree worker *crew = g_new0(worker, workers);
    g_autofree unsigned *earliest = g_new0(unsigned, 2 * (size_t)workers);
    g_autofree GList *links = g_new0(GList, steps->len);
    g_autofree uint64_t *serials = g_new(uint64_t, steps->len);
    g_autofree uint32_t *pending = g_new0(uint32_t, steps->len);
    g_autofree worker **joiners = g_new0(worker *, steps->len);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    simulation sim = {steps,
                      scheduler,
                      costs,
                      crew,
                      workers,
                      .idle = workers - 1,
                      .random = random,
                      .earliest = earliest,
                      .links = links,
                      .serials = serials,
                      .pending = pending,
                      .joiners = joiners};
    for (unsigned i = 0; i < workers; i++) {
        crew[i] = (worker){.clock = i ? -1 : 0,
                           .at = NOWHERE,
                           .idle = i > 0,
                           .frames = g_array_new(FALSE, FALSE, sizeof(frame))};
        earliest[workers + i] = i;
    }
    for (unsigned i = 0; i < workers; i++)
        requeue(&sim, &crew[i]);
    double seconds = median_repetition(&sim);
    for (unsigned i = 0; i < workers; i++)
        g_array_unref(crew[i].frames);
    return seconds;
}
