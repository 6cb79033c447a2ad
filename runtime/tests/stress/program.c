#include "program.h"

#include "conformance.h"
#include "resources.h"

enum {
    MOST_CHILDREN = 8,
    MOST_TASKS = 1 << 18,
    STACK_SIZE = 1 << 20 /* an emulator pays for each page that is mapped */
};

/* Tasks share nothing through their stacks but groups, so any of them may be a compact fiber. */
typedef struct task {
    uint64_t seed, result;
    uint32_t size;      /* of its subtree, which follows it in `tasks` */
    uint8_t runs;       /* plain, so that TSan sees every hand-over */
    bool on_own_thread; /* it may not wait for a job: all workers may be waiting for it */
    bool optional;      /* in a cancelled group */
    heist_latch *latch;
    heist_queue *queue;
} task;

typedef struct family {
    task *parent, *children[MOST_CHILDREN];
    unsigned count;
    uint64_t dice;
} family;

static task tasks[MOST_TASKS];
static program_plan plan;
static heist_mutex *mutex;
static uint64_t locked_count;

static unsigned roll(uint64_t *dice, uint64_t sides)
{
    return (unsigned)(program_random(dice) % sides);
}

static bool is_excusable(heist_status status)
{
    return status == HEIST_CANCELLED
               ? plan.ending == CANCEL_MIDWAY
               : plan.with_faults && (status == HEIST_NO_MEMORY || status == HEIST_NO_STACK ||
                                      status == HEIST_NO_THREAD);
}

static bool succeeds(heist_status status)
{
    REQUIRE(status == HEIST_OK || is_excusable(status));
    return status == HEIST_OK;
}

/* ---- The tree, and its serial result ---- */

static family family_of(task *parent)
{
    family made = {.parent = parent, .dice = parent->seed};
    for (task *child = parent + 1; child < parent + parent->size; child += child->size)
        made.children[made.count++] = child;
    return made;
}

static bool is_lively(family *f)
{
    return roll(&f->dice, plan.calm) == 0;
}

static bool cancels_children(family f)
{
    return is_lively(&f) && f.parent->seed % 8 == 0;
}

static uint64_t result_from_children(const family *f)
{
    uint64_t result = f->parent->seed;
    for (unsigned i = cancels_children(*f) ? f->count : 0; i < f->count; i++)
        result = result * 31 + f->children[i]->result;
    return result;
}

/* Lays out a subtree, and returns its result. */
static uint64_t grow(task *root, uint32_t size, uint64_t seed, bool optional)
{
    *root = (task){.seed = program_random(&seed), .size = size, .optional = optional};
    bool cancels = cancels_children((family){.parent = root, .dice = root->seed});
    uint64_t result = root->seed;
    for (uint32_t used = 1, left = 2 + roll(&seed, MOST_CHILDREN - 1); used < size; left--) {
        uint32_t part = left == 1 ? size - used : 1 + roll(&seed, (size - used + 1) / 2);
        uint64_t below = grow(root + used, part, program_random(&seed), optional || cancels);
        result = cancels ? result : result * 31 + below;
        used += part;
    }
    return result;
}

/* ---- Ways to run the children ---- */

static int64_t run_task(heist_ctx *heist, void *arg);

HEIST_TASK(uint64_t, forked, task *, self)
{
    run_task(heist, self);
    return self->result;
}

static void by_forks(heist_ctx *heist, family *f)
{
    HEIST_HANDLE(forked) handles[MOST_CHILDREN];
    for (unsigned i = 0; i < f->count; i++)
        HEIST_FORK_INTO(handles[i], forked, f->children[i]);
    unsigned first = roll(&f->dice, MOST_CHILDREN), stride = roll(&f->dice, 2) ? 11 : f->count - 1;
    for (unsigned i = 0; i < f->count; i++) {
        unsigned next = (first + i * stride) % f->count;
        uint64_t result = HEIST_JOIN(handles[next]);
        REQUIRE(result == f->children[next]->result);
    }
}

/* Each child forks the next into the same group. */
HEIST_VOID_TASK(relay, heist_group *, group, task *, self, task *, end)
{
    if (self + self->size < end)
        HEIST_GROUP_FORK(group, relay, group, self + self->size, end);
    run_task(heist, self);
}

static void by_group(heist_ctx *heist, family *f, bool cancelling)
{
    heist_group group;
    heist_group_init(heist, &group);
    unsigned relayed = roll(&f->dice, f->count + 1);
    for (unsigned i = 0; i < relayed; i++)
        heist_group_fork(heist, &group, run_task, f->children[i]);
    if (relayed < f->count)
        HEIST_GROUP_FORK(&group, relay, &group, f->children[relayed], f->parent + f->parent->size);
    if (cancelling)
        heist_group_cancel(&group);
    REQUIRE(heist_group_wait(heist, &group) == (cancelling ? HEIST_CANCELLED : HEIST_OK));
}

static heist_time briefly(family *f)
{
    return roll(&f->dice, 2) ? HEIST_NEVER : heist_after(roll(&f->dice, 50 * HEIST_MICROSECOND));
}

/* NULL if it could not be started. */
static heist_future *start(heist_ctx *heist, family *f, heist_job *job, task *arg)
{
    heist_start_options options = {.stack_size = STACK_SIZE, .compact = roll(&f->dice, 2)};
    heist_future *future;
    succeeds(heist_start(heist_pool_of(heist), job, arg, &options, &future));
    return future;
}

/* Returns once the job has ended, and says whether it ran. */
static bool see_through(heist_future *future, heist_time first_deadline)
{
    if (!future)
        return false;
    heist_status status = heist_future_wait_until(future, NULL, first_deadline);
    REQUIRE(status != HEIST_TIMED_OUT || heist_now() >= first_deadline);
    while ((status = heist_future_poll(future, NULL)) == HEIST_BUSY)
        if (!succeeds(heist_future_wait(future, NULL)))
            heist_yield();
    heist_future_release(future);
    return succeeds(status);
}

static void by_jobs(heist_ctx *heist, family *f)
{
    heist_future *futures[MOST_CHILDREN];
    for (unsigned i = 0; i < f->count; i++)
        succeeds(heist_submit(heist_pool_of(heist), run_task, f->children[i], &futures[i]));
    for (unsigned i = 0; i < f->count; i++) {
        if (futures[i] && !roll(&f->dice, 4) && heist_future_cancel(futures[i]) == HEIST_OK) {
            REQUIRE(heist_future_wait(futures[i], NULL) == HEIST_CANCELLED);
            heist_future_release(futures[i]);
            futures[i] = NULL;
        }
        if (!see_through(futures[i], briefly(f)))
            run_task(heist, f->children[i]);
    }
}

static int64_t run_and_count_down(heist_ctx *heist, void *arg)
{
    task *self = arg;
    heist_latch *latch = self->latch;
    run_task(heist, self);
    heist_latch_count_down(latch, 1);
    return 0;
}

static void by_latch(heist_ctx *heist, family *f)
{
    heist_latch *latch;
    if (!succeeds(heist_latch_create(&latch, f->count))) {
        by_forks(heist, f);
        return;
    }
    heist_future *futures[MOST_CHILDREN];
    for (unsigned i = 0; i < f->count; i++) {
        f->children[i]->latch = latch;
        f->children[i]->on_own_thread = plan.scheduler != HEIST_FIBERS;
        if (!(futures[i] = start(heist, f, run_and_count_down, f->children[i])))
            run_and_count_down(heist, f->children[i]);
    }
    heist_status status;
    while ((status = heist_latch_wait_until(latch, briefly(f))) == HEIST_TIMED_OUT)
        ;
    for (unsigned i = 0; i < f->count; i++) {
        REQUIRE(!succeeds(status) || f->children[i]->runs == 1);
        if (futures[i] && !see_through(futures[i], HEIST_NEVER))
            run_task(heist, f->children[i]);
    }
    heist_latch_destroy(latch);
}

static int64_t produce(heist_ctx *heist, void *arg)
{
    family f = family_of(arg);
    bool open = true;
    for (unsigned i = 0; i < f.count; i++) {
        run_task(heist, f.children[i]);
        open = open && succeeds(heist_queue_put(f.parent->queue, f.children[i]));
    }
    heist_queue_close(f.parent->queue);
    return 0;
}

static void consume(family *f)
{
    unsigned taken = 0;
    heist_status status;
    for (void *item;
         (status = heist_queue_take_until(f->parent->queue, &item, briefly(f))) == HEIST_OK ||
         status == HEIST_TIMED_OUT;)
        if (status == HEIST_OK)
            REQUIRE(taken < f->count && item == f->children[taken++] && ((task *)item)->runs == 1);
    REQUIRE((status == HEIST_CLOSED && taken == f->count) || plan.ending == CANCEL_MIDWAY);
}

static void by_queue(heist_ctx *heist, family *f)
{
    for (unsigned i = 0; i < f->count; i++)
        f->children[i]->on_own_thread = plan.scheduler != HEIST_FIBERS;
    heist_future *producer = NULL;
    if (succeeds(heist_queue_create(&f->parent->queue, (size_t)1 << roll(&f->dice, 8))) &&
        (producer = start(heist, f, produce, f->parent)))
        consume(f);
    if (!see_through(producer, HEIST_NEVER))
        by_forks(heist, f);
    heist_queue_destroy(f->parent->queue);
}

static void pause_briefly(family *f)
{
    heist_time until = heist_after(roll(&f->dice, 30 * HEIST_MICROSECOND));
    if (roll(&f->dice, 2))
        heist_yield();
    else if (succeeds(heist_sleep_until(until)))
        REQUIRE(heist_now() >= until);
}

static void pause_under_mutex(family *f)
{
    while (heist_mutex_lock_until(mutex, briefly(f)) != HEIST_OK)
        ;
    uint64_t before = locked_count++;
    pause_briefly(f);
    REQUIRE(locked_count == before + 1);
    REQUIRE_OK(heist_mutex_unlock(mutex));
}

static void run_lively(heist_ctx *heist, family *f)
{
    unsigned way = roll(&f->dice, 4);
    if (!f->count)
        (way % 2 ? pause_briefly : pause_under_mutex)(f);
    else if (way == 0)
        by_latch(heist, f);
    else if (way == 1)
        by_queue(heist, f);
    else
        (f->parent->on_own_thread ? by_forks : by_jobs)(heist, f);
}

static int64_t run_task(heist_ctx *heist, void *arg)
{
    task *self = arg;
    family f = family_of(self), unrolled = f;
    for (unsigned i = 0; i < f.count; i++)
        f.children[i]->on_own_thread = self->on_own_thread;
    if (cancels_children(f))
        by_group(heist, &f, true);
    else if (is_lively(&f))
        run_lively(heist, &f);
    else if (f.count && roll(&f.dice, 3))
        by_forks(heist, &f);
    else if (f.count)
        by_group(heist, &f, false);
    self->result = result_from_children(&unrolled);
    self->runs++;
    return 0;
}

/* ---- A pool's life ---- */

/* False if the program never began. */
static bool run_on(heist_pool *pool)
{
    heist_future *root;
    if (!succeeds(heist_submit(pool, run_task, tasks, &root)))
        return false;
    if (plan.ending == CANCEL_MIDWAY) {
        heist_future_wait_until(root, NULL,
                                heist_after(roll(&(uint64_t){plan.seed}, HEIST_MILLISECOND)));
        REQUIRE_OK(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER));
    } else if (plan.ending == DRAIN_AT_ONCE) {
        REQUIRE_OK(heist_pool_shutdown(pool, HEIST_DRAIN, HEIST_NEVER));
    }
    REQUIRE(plan.ending == WAIT_THEN_DESTROY || heist_future_poll(root, NULL) != HEIST_BUSY);
    return see_through(root, HEIST_NEVER);
}

uint64_t program_run(program_plan chosen)
{
    plan = chosen;
    snprintf(current_case, sizeof current_case, "for seed %ju, %u tasks, %s, %u workers, end %d\n",
             (uintmax_t)plan.seed, plan.tasks, heist_scheduler_name(plan.scheduler), plan.workers,
             (int)plan.ending);
    signal(SIGALRM, on_time_out);
    alarm(TIME_OUT_SECONDS);
    REQUIRE(plan.tasks <= MOST_TASKS);
    uint64_t expected = grow(tasks, plan.tasks, plan.seed, false);

    holdings before = resources_held();
    heist_pool_options options = {
        .scheduler = plan.scheduler, .workers = plan.workers, .stack_size = STACK_SIZE};
    heist_pool *pool = NULL;
    bool ran = succeeds(heist_mutex_create(&mutex)) &&
               succeeds(heist_pool_create(&pool, &options)) && run_on(pool);
    REQUIRE_OK(heist_pool_destroy(pool));
    heist_mutex_destroy(mutex);
    REQUIRE(resources_are_back(before));

    uint64_t runs = 0;
    for (const task *each = tasks; each < tasks + plan.tasks; runs += each++->runs)
        REQUIRE(each->runs == ran || (each->optional && !each->runs));
    REQUIRE(!ran || tasks->result == expected);
    return runs;
}
