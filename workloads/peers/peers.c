#include "workloads/peers/peers.h"

#include <stddef.h>
#include <string.h>

#define FORKING "fib", "nqueens", "skynet", "range-sum"
#define WAITING \
    "parked", "sleepers", "yield", "pingpong", "spawn", "queue-basic", "queue-fast", "queue-ordered"

static const char *const native[] = {FORKING, "uts", "topk", "mergesort", "loop", "matmul", NULL};
static const char *const rayon[] = {FORKING, NULL};
static const char *const java[] = {FORKING, "topk", "submit", WAITING, NULL};
static const char *const go[] = {WAITING, NULL};

#define BUILT_BY(name) "run `scripts/peers.sh " name "` in heist's source folder"

const peer peers[] = {
    {"tbb", "oneTBB tasks, in C++", native, BUILT_BY("tbb")},
    {"openmp", "OpenMP tasks, in C", native, BUILT_BY("openmp")},
    {"rayon", "rayon's join and parallel iterators, in Rust", rayon, BUILT_BY("rayon")},
    {"java", "Java's ForkJoinPool and virtual threads", java, BUILT_BY("java")},
    {"go", "Go's goroutines and channels", go, BUILT_BY("go")},
    {NULL, NULL, NULL, NULL},
};

const peer *peer_find(const char *name)
{
    for (const peer *candidate = peers; candidate->name; candidate++)
        if (strcmp(candidate->name, name) == 0)
            return candidate;
    return NULL;
}

bool peer_has_workload(const peer *candidate, const char *workload)
{
    for (const char *const *name = candidate->workloads; *name; name++)
        if (strcmp(*name, workload) == 0)
            return true;
    return false;
}
