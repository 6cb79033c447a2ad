/* A plug-in that counts the primes below `size`. Try: heist sweep primes.c --out results */
#include <heist/workload.h>

static int64_t count_primes(int64_t first, int64_t end)
{
    int64_t primes = 0;
    for (int64_t n = first; n < end; n++) {
        int64_t divisor = 2;
        while (divisor * divisor <= n && n % divisor != 0)
            divisor++;
        primes += n >= 2 && divisor * divisor > n;
    }
    return primes;
}

HEIST_TASK(int64_t, count, int64_t, first, int64_t, end, int64_t, threshold)
{
    if (end - first <= threshold)
        return count_primes(first, end);
    int64_t middle = first + (end - first) / 2;
    HEIST_FORK(lower, count, first, middle, threshold);
    int64_t upper = HEIST_CALL(count, middle, end, threshold);
    return HEIST_JOIN(lower) + upper;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    trial->result = HEIST_CALL(count, 0, trial->size, trial->threshold);
}

/* Speedup is measured against this, and every scheduler must give its answer. */
static void plain(heist_trial *trial)
{
    trial->result = count_primes(0, trial->size);
}

HEIST_PLUGIN = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "primes",
    .summary = "Count the primes below size",
    .size = 300000,
    .threshold = 1000,
    .run = run,
    .plain = plain,
};
