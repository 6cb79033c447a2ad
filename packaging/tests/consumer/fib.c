/* A C program that links libheist. Exits with 0 if it gets the right answer. */
#include <heist/heist.h>

HEIST_TASK(int64_t, fib, int, n)
{
    if (n < 2)
        return n;
    HEIST_FORK(left, fib, n - 1);
    int64_t right = HEIST_CALL(fib, n - 2);
    return HEIST_JOIN(left) + right;
}

int main(void)
{
    heist_pool *pool;
    if (heist_pool_create(&pool, NULL) != HEIST_OK)
        return 1;
    int64_t result = 0;
    heist_status status = HEIST_INVOKE(pool, &result, fib, 25);
    heist_pool_destroy(pool);
    return status != HEIST_OK || result != 75025;
}
