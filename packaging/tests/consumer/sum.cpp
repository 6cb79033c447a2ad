// A C++ program that links libheist, with the macros and with the plain functions. Exits with 0
// if it gets the right answer.
#include <heist/heist.h>

#include <numeric>
#include <vector>

using Numbers = std::vector<int64_t>;

static int64_t add_all(heist_ctx *, void *arg)
{
    const Numbers &numbers = *static_cast<const Numbers *>(arg);
    return std::accumulate(numbers.begin(), numbers.end(), int64_t{0});
}

HEIST_TASK(int64_t, add_twice, Numbers *, numbers)
{
    heist_handle first = heist_fork(heist, add_all, numbers);
    int64_t second = add_all(heist, numbers);
    return heist_join(heist, first) + second;
}

int main()
{
    Numbers numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 1);

    heist_pool *pool;
    if (heist_pool_create(&pool, nullptr) != HEIST_OK)
        return 1;
    int64_t result = 0;
    heist_status status = HEIST_INVOKE(pool, &result, add_twice, &numbers);
    heist_pool_destroy(pool);
    return status != HEIST_OK || result != 1001000;
}
