// Each workload has the tree and the leaves of its namesake in workloads/.
#ifndef HEIST_PEERS_WORKLOAD_HPP
#define HEIST_PEERS_WORKLOAD_HPP

#include "cell.hpp"
#include "workloads/leaves/wide.h"

#include <functional>

// One cell's work. Only `run` is timed.
struct workload {
    std::function<wide()> run;
    std::function<std::string(wide result)> answer = [](wide result) {
        return std::string(wide_format(result).text);
    };
    std::function<void()> reset = nullptr; // restores an input that a repetition used up
};

workload make_fib(cell &settings);
workload make_nqueens(cell &settings);
workload make_skynet(cell &settings);
workload make_uts(cell &settings);

workload make_range_sum(cell &settings);
workload make_loop(cell &settings);
workload make_topk(cell &settings);

workload make_mergesort(cell &settings);
workload make_matmul(cell &settings);

#endif
