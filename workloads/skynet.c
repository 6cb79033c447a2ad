#include "workloads/catalog.h"
#include "workloads/leaves/sum.h"

enum {
    WAYS = 10
};

static inline uint64_t leaf(uint64_t first, uint64_t count)
{
    LEAF_OPAQUE(first);
    return __builtin_expect(count == 1, 1)
               ? first
               : (uint64_t)sum_range_scalar((int64_t)first, (int64_t)count);
}

/* Of part number `index`. Below WAYS items, the last parts are empty and are not made. */
static inline uint64_t part_size(uint64_t count, uint64_t index)
{
    return count / WAYS + (index < count % WAYS);
}

/* The test for a leaf is a function by itself, small enough to be inlined at every call. */
__attribute__((noinline)) static uint64_t branch(heist_ctx *heist, uint64_t first, uint64_t count,
                                                 uint64_t threshold);

HEIST_TASK(uint64_t, node, uint64_t, first, uint64_t, count, uint64_t, threshold)
{
    return count <= threshold ? leaf(first, count) : branch(heist, first, count, threshold);
}

static uint64_t branch(heist_ctx *heist, uint64_t first, uint64_t count, uint64_t threshold)
{
    HEIST_HANDLE(node) forks[WAYS];
    int waiting = 0;
    uint64_t total = 0;
    for (uint64_t i = 0, end = first + count; first < end; first += part_size(count, i++)) {
        HEIST_FORK(fork, node, first, part_size(count, i), threshold);
        if (HEIST_WAS_CALL(fork))
            total += HEIST_JOIN(fork);
        else
            forks[waiting++] = fork;
    }
    while (waiting--)
        total += HEIST_JOIN(forks[waiting]);
    return total;
}

__attribute__((noinline)) static uint64_t branch_plain(uint64_t first, uint64_t count,
                                                       uint64_t threshold);

static inline uint64_t node_plain(uint64_t first, uint64_t count, uint64_t threshold)
{
    return count <= threshold ? leaf(first, count) : branch_plain(first, count, threshold);
}

static uint64_t branch_plain(uint64_t first, uint64_t count, uint64_t threshold)
{
    uint64_t total = 0;
    for (uint64_t i = 0, end = first + count; first < end; first += part_size(count, i++))
        total += node_plain(first, part_size(count, i), threshold);
    return total;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    trial->result = (int64_t)HEIST_CALL(node, 0, (uint64_t)trial->size, (uint64_t)trial->threshold);
}

static void plain(heist_trial *trial)
{
    trial->result = (int64_t)node_plain(0, (uint64_t)trial->size, (uint64_t)trial->threshold);
}

static void expect(heist_trial *trial)
{
    uint64_t size = (uint64_t)trial->size;
    trial->result = (int64_t)(size * (size - 1) / 2);
}

const heist_workload skynet_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "skynet",
    .summary = "A 10-way tree whose size leaves return their index",
    .size = 10000000,
    .max_size = 4000000000,
    .threshold = 1,
    .run = run,
    .plain = plain,
    .expect = expect,
};
