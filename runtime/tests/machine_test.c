/* How a pool fits its machine: quotas, affinity, pinning, steal order and idleness. */
#include "conformance.h"
#include "os/quota.h"
#include "sched/victims.h"

#include <ftw.h>
#include <hwloc.h>
#include <limits.h>
#include <sys/stat.h>

static char folder[] = "/tmp/heist-quota-XXXXXX";

static __attribute__((format(printf, 2, 3))) void put(const char *name, const char *format, ...)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    va_list values;
    va_start(values, format);
    vfprintf(file, format, values);
    va_end(values);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *walk)
{
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

static void the_tightest_quota_of_any_ancestor_counts(void **state)
{
    (void)state;
    assert_non_null(mkdtemp(folder));
    assert_int_equal(heist_cpu_quota(folder), UINT_MAX);

    put("mountinfo", "30 1 0:26 / %s/v2 rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n", folder);
    put("cgroup", "0::/pod/box\n");
    put("v2/pod/box/cpu.max", "max 100000\n");
    assert_int_equal(heist_cpu_quota(folder), UINT_MAX);
    put("v2/pod/box/cpu.max", "800000 100000\n");
    put("v2/pod/cpu.max", "250000 100000\n");
    assert_int_equal(heist_cpu_quota(folder), 3);
    put("v2/cpu.max", "5000 100000\n");
    assert_int_equal(heist_cpu_quota(folder), 1);

    /* Version 1 in a container, which sees its own group mounted as the top. */
    put("mountinfo",
        "31 1 0:27 /box %s/sets rw - cgroup cgroup rw,cpuset\n"
        "32 1 0:28 /box %s/v1 rw - cgroup cgroup rw,cpu,cpuacct\n",
        folder, folder);
    put("cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/box/job\n");
    put("v1/job/cpu.cfs_quota_us", "-1\n");
    put("v1/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(heist_cpu_quota(folder), UINT_MAX);
    put("v1/cpu.cfs_quota_us", "200000\n");
    put("v1/cpu.cfs_period_us", "50000\n");
    assert_int_equal(heist_cpu_quota(folder), 4);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void the_default_worker_count_follows_taskset(void **state)
{
    (void)state;
    hwloc_topology_t whole;
    assert_int_equal(heist_topology_load(&whole), HEIST_OK);
    heist_affinity before, one;
    heist_affinity_read(&before);
    heist_affinity_only(&one, (unsigned)sched_getcpu());
    assert_int_equal(sched_setaffinity(0, sizeof one.mask, one.mask), 0);
    heist_pool *pool;
    assert_int_equal(heist_pool_create(&pool, NULL), HEIST_OK);
    assert_int_equal(heist_pool_workers(pool), 1);
    if (!getenv("HEIST_TESTS_EMULATED")) /* qemu has a thread of its own, on every processor */
        assert_int_equal(heist_usable_cores(whole), 1);
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
    sched_setaffinity(0, sizeof before.mask, before.mask);
    hwloc_topology_destroy(whole);
}

static int64_t count_own_processors(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    heist_affinity own;
    REQUIRE(sched_getaffinity(0, sizeof own.mask, own.mask) == 0);
    return CPU_COUNT_S(sizeof own.mask, own.mask);
}

static int64_t start_and_count(heist_ctx *heist, void *arg)
{
    return result_of(started(heist_pool_of(heist), count_own_processors, arg, false));
}

static void pinning_binds_workers_but_not_the_threads_that_they_start(void **state)
{
    (void)state;
    heist_pool *pool;
    assert_int_equal(heist_pool_create(&pool, &(heist_pool_options){.workers = 3, .pin = true}),
                     HEIST_OK);
    assert_int_equal(invoked(pool, count_own_processors, NULL), 1);
    assert_int_equal(invoked(pool, start_and_count, NULL), count_own_processors(NULL, NULL));
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
}

/* 2 sockets with 4 caches each, 256 cores, 512 processors, numbered so that siblings are adjacent.
 */
static hwloc_topology_t large_machine(void)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_synthetic(topology, "pack:2 numa:1 l3:4 core:32 pu:2"), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    return topology;
}

static void workers_get_a_core_each_before_any_is_shared(void **state)
{
    (void)state;
    hwloc_topology_t topology = large_machine();
    assert_int_equal(heist_usable_cores(topology), 512);
    heist_layout layout = {0};
    assert_int_equal(heist_layout_read(&layout, topology), HEIST_OK);
    assert_int_equal(layout.count, 512);
    for (unsigned worker = 0; worker < 512; worker++)
        assert_int_equal(layout.processors[worker], worker % 256 * 2 + worker / 256);
    heist_layout_free(&layout);
    hwloc_topology_destroy(topology);
}

static int64_t check_steal_order(heist_ctx *heist, void *arg)
{
    (void)arg;
    unsigned own = heist_worker_index(heist), tried = 0;
    bool seen[256] = {false};
    heist_victims victims = heist_victims_of(heist_worker_of(heist));
    for (heist_worker *victim; (victim = heist_victims_next(&victims)); tried++) {
        unsigned index = victim->place.index;
        REQUIRE(index != own && !seen[index]);
        seen[index] = true;
        REQUIRE((index / 32 == own / 32) == (tried < 31));
        REQUIRE((index / 128 == own / 128) == (tried < 127));
    }
    return tried;
}

static void thieves_try_their_cache_then_their_socket_then_the_rest(void **state)
{
    (void)state;
    hwloc_topology_t topology = large_machine();
    heist_pool *pool;
    heist_pool_options options = {
        .workers = 256, .pin = true, .topology = topology, .stack_size = 1 << 20};
    assert_int_equal(heist_pool_create(&pool, &options), HEIST_OK);
    hwloc_topology_destroy(topology);
    for (int i = 0; i < 20; i++)
        assert_int_equal(invoked(pool, check_steal_order, NULL), 255);
    assert_int_equal(heist_pool_destroy(pool), HEIST_OK);
}

static int64_t nap(heist_ctx *heist, void *arg)
{
    (void)heist, (void)arg;
    return heist_sleep(2 * HEIST_MILLISECOND);
}

static void idle_workers_sleep_and_stay_asleep(heist_pool *pool)
{
    REQUIRE(invoked(pool, nap, NULL) == HEIST_OK);
    REQUIRE((counters_of(pool).blocked > 0) == (heist_pool_scheduler(pool) != HEIST_FIBERS));
    for (bool still = false; !still;) {
        heist_counters before = counters_of(pool);
        usleep(10000);
        heist_counters after = counters_of(pool);
        still = after.sleeps >= heist_pool_workers(pool) && after.sleeps == before.sleeps &&
                after.asleep - before.asleep >= 10 * HEIST_MILLISECOND * heist_pool_workers(pool);
    }
}

static void options_out_of_range_are_refused(void **state)
{
    static const heist_pool_options wrong[] = {{.scheduler = HEIST_SCHEDULER_COUNT},
                                               {.workers = HEIST_MAX_WORKERS + 1},
                                               {.stack_size = HEIST_MAX_STACK_SIZE + 1}};
    (void)state;
    for (int i = 0; i < 3; i++) {
        heist_pool *pool;
        assert_int_equal(heist_pool_create(&pool, &wrong[i]), HEIST_INVALID);
        assert_null(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_of_any_ancestor_counts),
        cmocka_unit_test(the_default_worker_count_follows_taskset),
        cmocka_unit_test(pinning_binds_workers_but_not_the_threads_that_they_start),
        cmocka_unit_test(workers_get_a_core_each_before_any_is_shared),
        cmocka_unit_test(thieves_try_their_cache_then_their_socket_then_the_rest),
        PROMISE(idle_workers_sleep_and_stay_asleep),
        cmocka_unit_test(options_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
