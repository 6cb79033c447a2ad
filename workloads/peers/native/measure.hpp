#ifndef HEIST_PEERS_MEASURE_HPP
#define HEIST_PEERS_MEASURE_HPP

#include "workload.hpp"

#include <optional>

// Warms up, times `work` as the harness would, and gives the result line.
std::string measure(const workload &work, std::optional<int64_t> warmup);

#endif
