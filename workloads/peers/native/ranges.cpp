// The workloads that split a range of numbers.
#include "runtime.hpp"
#include "workload.hpp"
#include "workloads/leaves/loop.h"
#include "workloads/leaves/sum.h"
#include "workloads/leaves/topk.h"

#include <algorithm>
#include <memory>

#include <alloca.h>

namespace
{

template <typename Leaf>
wide halve(const Leaf &leaf, int64_t first, int64_t count, int64_t threshold)
{
    if (count <= threshold)
        return leaf(first, count);
    int64_t half = count / 2;
    wide lower = 0, upper = 0;
    runtime::both([&] { lower = halve(leaf, first, half, threshold); },
                  [&] { upper = halve(leaf, first + half, count - half, threshold); });
    return lower + upper;
}

// Forks each piece from one loop.
template <typename Leaf>
wide flat(const Leaf &leaf, int64_t first, int64_t count, int64_t threshold, unsigned threads)
{
    struct alignas(128) tally {
        wide sum;
    };
    std::vector<tally> tallies(threads);
    runtime::group forks;
    for (int64_t end = first + count, piece = 0; first < end; first += piece) {
        piece = std::min(threshold, end - first);
        forks.run(
            [&, first, piece] { tallies[runtime::worker_index()].sum += leaf(first, piece); });
    }
    forks.wait();
    wide total = 0;
    for (const tally &each : tallies)
        total += each.sum;
    return total;
}

struct search {
    decltype(&topk_scan) scan;
    int64_t seed, threshold;

    void split(topk_heap &heap, int64_t first, int64_t count) const
    {
        if (count <= threshold)
            return scan(&heap, seed, first, count);
        int64_t half = count / 2;
        topk_heap lower = {static_cast<uint32_t *>(alloca(heap.k * sizeof(uint32_t))), heap.k, 0};
        runtime::both([&] { split(lower, first, half); },
                      [&] { split(heap, first + half, count - half); });
        topk_merge(&heap, &lower);
    }
};

} // namespace

workload make_range_sum(cell &settings)
{
    int64_t size = settings.integer("size", 1, SUM_MAX_NUMBER);
    int64_t threshold = settings.integer("threshold", 1);
    auto leaf = settings.is("leaf", "vector", "scalar") ? sum_range : sum_range_scalar;
    return {[=] { return halve(leaf, 1, size, threshold); }};
}

workload make_loop(cell &settings)
{
    int64_t size = settings.integer("size", 1, UINT32_MAX);
    int64_t threshold = settings.integer("threshold", 1);
    loop_items items = {static_cast<uint64_t>(settings.integer("cost", 0, INT32_MAX)),
                        static_cast<uint64_t>(size), settings.is("skew", "ramp", "none")};
    auto serial =
        static_cast<int64_t>(static_cast<double>(size) * settings.real("serial", 0, 100) / 100);
    bool is_flat = settings.is("shape", "flat", "halved");
    auto leaf = [items](int64_t first, int64_t count) {
        return loop_compute(&items, first, count);
    };
    return {[=, threads = settings.threads] {
        wide total = leaf(0, serial);
        total += is_flat ? flat(leaf, serial, size - serial, threshold, threads)
                         : halve(leaf, serial, size - serial, threshold);
        return static_cast<uint64_t>(total);
    }};
}

workload make_topk(cell &settings)
{
    if (settings.is("style", "latch", "split"))
        throw refusal(PEER_EXIT_UNSUPPORTED,
                      "style=latch needs a latch, and this runtime has none");
    int64_t size = settings.integer("size", 1);
    auto k = static_cast<uint32_t>(settings.integer("k", 1, 100000));
    search job = {settings.is("leaf", "vector", "scalar") ? topk_scan : topk_scan_scalar,
                  settings.integer("seed", INT64_MIN), settings.integer("threshold", 1)};
    auto values = std::make_shared<std::vector<uint32_t>>(k);
    return {[=] {
                topk_heap best = {values->data(), k, 0};
                job.split(best, 0, size);
                topk_sort(&best);
                return best.count;
            },
            [=](wide found) {
                std::string text;
                for (size_t i = 0; i < found; i++)
                    text += (i ? " " : "") + std::to_string((*values)[i]);
                return text;
            }};
}
