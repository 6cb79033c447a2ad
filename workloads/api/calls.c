/* A plug-in that times the parts of libheist that no built-in workload isolates. Each makes `size`
 * uses of one part, from one task, and counts those that worked. calls.ini sweeps them. */
#include <heist/workload.h>

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 64,
    CONSUMERS = 4
};

typedef int64_t use(heist_ctx *heist, heist_trial *trial);

static int64_t one(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return 1;
}

static int64_t pools(heist_ctx *heist, heist_trial *trial)
{
    heist_pool_options options = {.scheduler = heist_pool_scheduler(heist_pool_of(heist)),
                                  .workers = trial->threads};
    int64_t done = 0;
    for (int64_t i = 0; i < trial->size; i++) {
        heist_pool *pool;
        done +=
            heist_pool_create(&pool, &options) == HEIST_OK && heist_pool_destroy(pool) == HEIST_OK;
    }
    return done;
}

static int64_t forks(heist_ctx *heist, heist_trial *trial)
{
    int64_t done = 0;
    for (int64_t i = 0; i < trial->size; i++)
        done += heist_join(heist, heist_fork(heist, one, NULL));
    return done;
}

static int64_t groups(heist_ctx *heist, heist_trial *trial)
{
    int64_t done = 0;
    for (int64_t i = 0; i < trial->size; i++) {
        heist_group group;
        heist_group_init(heist, &group);
        heist_group_fork(heist, &group, one, NULL);
        done += heist_group_wait(heist, &group) == HEIST_OK;
    }
    return done;
}

static void fold(heist_ctx *heist, int64_t begin, int64_t end, void *partial, void *arg)
{
    (void)heist, (void)arg;
    *(int64_t *)partial += end - begin;
}

static void combine(void *left, const void *right, void *arg)
{
    (void)arg;
    *(int64_t *)left += *(const int64_t *)right;
}

static int64_t pieces(heist_ctx *heist, heist_trial *trial)
{
    heist_reducer count = {sizeof(int64_t), NULL, fold, combine};
    int64_t done = 0;
    heist_parallel_reduce(heist, 0, trial->size, 1, &count, NULL, &done);
    return done;
}

static int64_t invocations(heist_ctx *heist, heist_trial *trial)
{
    heist_call *calls = heist_allocate(trial, trial->size, sizeof *calls);
    if (!calls)
        return 0;
    for (int64_t i = 0; i < trial->size; i++)
        calls[i].job = one;
    heist_invoke_all(heist_pool_of(heist), calls, (size_t)trial->size);
    int64_t done = 0;
    for (int64_t i = 0; i < trial->size; i++)
        done += calls[i].result;
    free(calls);
    return done;
}

static int64_t latches(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    int64_t done = 0;
    for (heist_latch *latch; done < trial->size && heist_latch_create(&latch, 1) == HEIST_OK;) {
        heist_latch_count_down(latch, 1);
        done += heist_latch_wait(latch) == HEIST_OK;
        heist_latch_destroy(latch);
    }
    return done;
}

static int64_t locks(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    heist_mutex *mutex;
    if (heist_mutex_create(&mutex) != HEIST_OK)
        return 0;
    int64_t done = 0;
    for (int64_t i = 0; i < trial->size; i++) {
        heist_mutex_lock(mutex);
        done += heist_mutex_unlock(mutex) == HEIST_OK;
    }
    heist_mutex_destroy(mutex);
    return done;
}

static int64_t batches(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    heist_queue *queue;
    if (heist_queue_create(&queue, BATCH) != HEIST_OK)
        return 0;
    void *items[BATCH] = {0};
    int64_t done = 0;
    for (int64_t left = trial->size; left > 0; left -= BATCH) {
        size_t taken = 0;
        heist_queue_put_batch(queue, items, left < BATCH ? (size_t)left : BATCH, NULL, 0);
        heist_queue_take_batch(queue, items, BATCH, &taken, 0);
        done += (int64_t)taken;
    }
    heist_queue_destroy(queue);
    return done;
}

static int64_t deque_items(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    heist_deque *deque;
    if (heist_deque_create(&deque, HEIST_UNBOUNDED) != HEIST_OK)
        return 0;
    for (int64_t i = 0; i < trial->size; i++)
        heist_deque_put(deque, i % 2 ? HEIST_FRONT : HEIST_BACK, NULL);
    int64_t done = 0;
    for (void *item; heist_deque_try_take(deque, HEIST_FRONT, &item) == HEIST_OK;)
        done++;
    heist_deque_destroy(deque);
    return done;
}

/* All are in the queue at once, and due at scattered times in the past. */
static int64_t delayed_items(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    heist_delay_queue *queue;
    if (heist_delay_queue_create(&queue, HEIST_UNBOUNDED) != HEIST_OK)
        return 0;
    for (int64_t i = 0; i < trial->size; i++)
        heist_delay_queue_put(queue, NULL, (heist_time)((uint32_t)i * 2654435761U >> 2), NULL);
    int64_t done = 0;
    for (void *item; heist_delay_queue_try_take(queue, &item) == HEIST_OK;)
        done++;
    heist_delay_queue_destroy(queue);
    return done;
}

static int64_t rated_items(heist_ctx *heist, heist_trial *trial)
{
    (void)heist;
    heist_rate_queue *queue;
    if (heist_rate_queue_create(&queue, 1, (size_t)trial->size, HEIST_SECOND) != HEIST_OK)
        return 0;
    int64_t done = 0;
    for (void *item; done < trial->size && heist_rate_queue_put(queue, NULL) == HEIST_OK;)
        done += heist_rate_queue_take(queue, &item) == HEIST_OK;
    heist_rate_queue_destroy(queue);
    return done;
}

typedef struct own_line {
    _Alignas(128) int64_t count;
} own_line;

static void handle(heist_ctx *heist, void *item, size_t consumer, void *arg)
{
    (void)heist, (void)item;
    ((own_line *)arg)[consumer].count++;
}

static int64_t handled_items(heist_ctx *heist, heist_trial *trial)
{
    heist_queue *queue;
    if (heist_queue_create(&queue, 1024) != HEIST_OK)
        return 0;
    own_line handled[CONSUMERS] = {{0}};
    heist_consumers *consumers;
    heist_status status = heist_consumers_start(heist_pool_of(heist), heist_queue_source(queue),
                                                CONSUMERS, handle, handled, NULL, &consumers);
    for (int64_t i = 0; i < trial->size && status == HEIST_OK; i++)
        status = heist_queue_put(queue, NULL);
    heist_queue_close(queue);
    heist_consumers_destroy(consumers);
    heist_queue_destroy(queue);
    int64_t done = 0;
    for (int i = 0; i < CONSUMERS; i++)
        done += handled[i].count;
    return done;
}

#define PARTS(X)               \
    X(pool, pools)             \
    X(fork, forks)             \
    X(group, groups)           \
    X(reduce, pieces)          \
    X(invoke_all, invocations) \
    X(latch, latches)          \
    X(mutex, locks)            \
    X(batch, batches)          \
    X(deque, deque_items)      \
    X(delay, delayed_items)    \
    X(rate, rated_items)       \
    X(consumers, handled_items)
#define AS_ROW(name, function) {#name, function},
#define AS_CHOICE(name, function) #name " "

static void run(heist_ctx *heist, heist_trial *trial)
{
    static const struct {
        const char *name;
        use *function;
    } parts[] = {PARTS(AS_ROW)};
    const char *chosen = heist_param_text(trial, "part");
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strcmp(parts[i].name, chosen) == 0)
            trial->result = parts[i].function(heist, trial);
}

static void finish(heist_trial *trial)
{
    heist_metric(trial, "seconds_each", heist_trial_seconds(trial) / (double)trial->size);
}

static void expect(heist_trial *trial)
{
    trial->result = trial->size;
}

HEIST_PLUGIN = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "calls",
    .summary = "Use one part of libheist size times",
    .size = 100000,
    .params =
        (const heist_param[]){
            {"part", HEIST_PARAM_CHOICE, "fork", "what to use", 0, 0, PARTS(AS_CHOICE)}, {0}},
    .run = run,
    .finish = finish,
    .expect = expect,
};
