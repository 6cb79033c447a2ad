#include "workloads/catalog.h"

/* The empty statement is a side effect, so the compiler cannot merge the calls that repeat. */
static inline int64_t fib_plain(int n)
{
    if (n < 2) {
        __asm__ volatile("");
        return n;
    }
    int64_t left = fib_plain(n - 1);
    return left + fib_plain(n - 2);
}

HEIST_TASK(int64_t, fib, int, n)
{
    if (n < 2)
        return n;
    HEIST_FORK(left, fib, n - 1);
    int64_t right = HEIST_CALL(fib, n - 2);
    return HEIST_JOIN(left) + right;
}

HEIST_TASK(int64_t, fib_above, int, n, int64_t, threshold)
{
    if (n <= threshold)
        return fib_plain(n);
    HEIST_FORK(left, fib_above, n - 1, threshold);
    int64_t right = HEIST_CALL(fib_above, n - 2, threshold);
    return HEIST_JOIN(left) + right;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    /* With a fork at every call there is no cut-off to carry, as there is none in `plain`. */
    int n = (int)trial->size;
    trial->result =
        trial->threshold == 1 ? HEIST_CALL(fib, n) : HEIST_CALL(fib_above, n, trial->threshold);
}

static void plain(heist_trial *trial)
{
    trial->result = fib_plain((int)trial->size);
}

static void expect(heist_trial *trial)
{
    int64_t before = 1, current = 0;
    for (int64_t i = 0; i < trial->size; i++) {
        int64_t next = before + current;
        before = current;
        current = next;
    }
    trial->result = current;
}

const heist_workload fib_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "fib",
    .summary = "Fibonacci, with a fork at every call above the threshold",
    .size = 35,
    .max_size = 92, /* the last that fits in 63 bits */
    .threshold = 1,
    .run = run,
    .plain = plain,
    .expect = expect,
};
