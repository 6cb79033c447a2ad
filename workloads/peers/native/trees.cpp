// The workloads that fork at every node of a tree.
#include "runtime.hpp"
#include "workload.hpp"
#include "workloads/leaves/nqueens.h"
#include "workloads/leaves/sum.h"
#include "workloads/leaves/uts.h"

#include <algorithm>
#include <memory>

namespace
{

int64_t fib_plain(int64_t n)
{
    if (n < 2) {
        __asm__ volatile(""); // or the compiler merges the calls that repeat
        return n;
    }
    return fib_plain(n - 1) + fib_plain(n - 2);
}

int64_t fib(int64_t n, int64_t threshold)
{
    if (n <= threshold)
        return n < 2 ? n : fib_plain(n);
    int64_t left = 0, right = 0;
    runtime::both([&] { left = fib(n - 1, threshold); }, [&] { right = fib(n - 2, threshold); });
    return left + right;
}

int64_t nqueens(nqueens_board board, int64_t threshold)
{
    if (board.rows <= threshold)
        return nqueens_count(board);
    uint32_t squares[NQUEENS_MAX_SIZE];
    unsigned count = 0;
    for (uint32_t safe = nqueens_safe(board); safe; safe &= safe - 1)
        squares[count++] = safe;
    auto place = [&](unsigned i) { return nqueens(nqueens_place(board, squares[i]), threshold); };
    return count ? runtime::sum_parts<NQUEENS_MAX_SIZE>(count, place) : 0;
}

uint64_t skynet(uint64_t first, uint64_t count, uint64_t threshold)
{
    constexpr uint64_t ways = 10;
    if (count <= threshold)
        return sum_short_range(first, count);
    uint64_t each = count / ways, longer = count % ways;
    return runtime::sum_parts<ways>(static_cast<unsigned>(std::min(count, ways)), [&](uint64_t i) {
        return skynet(first + i * each + std::min(i, longer), each + (i < longer), threshold);
    });
}

uts_totals visit_children(const uts_tree &tree, const uts_node &parent, uint32_t first,
                          uint32_t count);

uts_totals visit(const uts_tree &tree, const uts_node &node, uint32_t children)
{
    constexpr uint32_t max_depth = 40000;
    uts_totals own = uts_count(&node, children);
    if (children && node.depth >= max_depth)
        throw refusal(PEER_EXIT_FAILED, "the tree is too deep and may never end");
    return children ? uts_add(own, visit_children(tree, node, 0, children)) : own;
}

uts_totals visit_children(const uts_tree &tree, const uts_node &parent, uint32_t first,
                          uint32_t count)
{
    constexpr unsigned fan = 8; // more children than this are halved first
    if (count > fan) {
        uint32_t half = count / 2;
        uts_totals lower{}, upper{};
        runtime::both([&] { lower = visit_children(tree, parent, first, half); },
                      [&] { upper = visit_children(tree, parent, first + half, count - half); });
        return uts_add(lower, upper);
    }
    auto visit_child = [&](unsigned i) {
        uts_node child;
        uint32_t children = uts_child(&tree, &parent, first + i, &child);
        return visit(tree, child, children);
    };
    return runtime::sum_parts<fan>(count, visit_child,
                                   [](uts_totals a, uts_totals b) { return uts_add(a, b); });
}

} // namespace

workload make_fib(cell &settings)
{
    int64_t size = settings.integer("size", 1, 92), threshold = settings.integer("threshold", 1);
    return {[=] { return fib(size, threshold); }};
}

workload make_nqueens(cell &settings)
{
    int size = static_cast<int>(settings.integer("size", 1, NQUEENS_MAX_SIZE));
    int64_t threshold = settings.integer("threshold", 1);
    return {[=] { return nqueens(nqueens_empty(size), threshold); }};
}

workload make_skynet(cell &settings)
{
    auto size = static_cast<uint64_t>(settings.integer("size", 1, UINT32_MAX));
    auto threshold = static_cast<uint64_t>(settings.integer("threshold", 1));
    return {[=] { return skynet(0, size, threshold); }};
}

workload make_uts(cell &settings)
{
    auto size = static_cast<uint32_t>(settings.integer("size", 1, INT32_MAX));
    auto seed = static_cast<uint32_t>(settings.integer("seed", 0, UINT32_MAX));
    auto m = static_cast<uint32_t>(settings.integer("m", 0, UTS_MAX_CHILDREN));
    double b = settings.real("b", 0, 1e6), q = settings.real("q", 0, 1);
    uts_tree tree = settings.is("tree", "geometric", "binomial") ? uts_geometric(seed, size, b)
                                                                 : uts_binomial(seed, size, q, m);
    auto totals = std::make_shared<uts_totals>();
    return {[=] {
                uts_node root;
                uint32_t children = uts_root(&tree, &root);
                *totals = visit(tree, root, children);
                return 0;
            },
            [=](wide) {
                return std::to_string(totals->nodes) + " " + std::to_string(totals->depth) + " " +
                       std::to_string(totals->leaves);
            }};
}
