// The workloads that split arrays.
#include "runtime.hpp"
#include "workload.hpp"
#include "workloads/leaves/matmul.h"
#include "workloads/leaves/sort.h"
#include "workloads/support/stream.h"

#include <algorithm>
#include <memory>

namespace
{

void merge(const sort_runs &runs, size_t threshold)
{
    if (runs.a_count + runs.b_count <= threshold)
        return sort_merge(&runs);
    sort_runs lower, upper;
    sort_split(&runs, &lower, &upper);
    runtime::both([&] { merge(lower, threshold); }, [&] { merge(upper, threshold); });
}

void sort(uint32_t *values, uint32_t *scratch, size_t count, bool into_scratch, size_t threshold)
{
    if (count <= threshold)
        return sort_piece(values, scratch, count, into_scratch);
    size_t half = count / 2;
    runtime::both(
        [&] { sort(values, scratch, half, !into_scratch, threshold); },
        [&] { sort(values + half, scratch + half, count - half, !into_scratch, threshold); });
    merge(sort_halves(values, scratch, count, into_scratch), threshold);
}

void multiply(const matmul_block &piece, int64_t threshold)
{
    matmul_block first, second;
    if (matmul_is_leaf(&piece, threshold)) {
        matmul_multiply(&piece);
    } else if (matmul_halve(&piece, &first, &second)) {
        runtime::both([&] { multiply(first, threshold); }, [&] { multiply(second, threshold); });
    } else {
        multiply(first, threshold);
        multiply(second, threshold);
    }
}

} // namespace

workload make_mergesort(cell &settings)
{
    auto size = static_cast<size_t>(settings.integer("size", 1, INT32_MAX));
    auto threshold = static_cast<size_t>(settings.integer("threshold", 1));
    int64_t seed = settings.integer("seed", INT64_MIN);
    auto memory = std::make_shared<std::vector<uint32_t>>(2 * size);
    uint32_t *values = memory->data(), *scratch = values + size;
    return {[=] {
                sort(values, scratch, size, false, threshold);
                return 0;
            },
            [=](wide) { return std::to_string(sort_checksum(memory->data(), size)); },
            [=] {
                stream input = stream_at(seed, 0);
                std::generate_n(values, size, [&] { return stream_next(&input); });
                std::fill_n(scratch, size,
                            UINT32_MAX); // old runs would hide a task that did not run
            }};
}

workload make_matmul(cell &settings)
{
    int64_t size = settings.integer("size", 1, 32768), threshold = settings.integer("threshold", 1);
    auto memory = std::make_shared<std::vector<float>>(static_cast<size_t>(3 * size * size));
    matmul_fill(memory->data(), size, settings.integer("seed", INT64_MIN));
    matmul_block whole = matmul_whole(memory->data(), size);
    return {[whole, threshold, memory] {
                multiply(whole, threshold);
                return 0;
            },
            [=](wide) { return std::string(wide_format(matmul_checksum(whole.c, size)).text); },
            [=] { std::fill_n(whole.c, size * size, 0); }};
}
