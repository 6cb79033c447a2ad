// The sources of this folder are compiled once for each runtime, whose header the build names.
#ifndef HEIST_PEERS_RUNTIME_HPP
#define HEIST_PEERS_RUNTIME_HPP

#include RUNTIME_HEADER

#include <functional>

namespace runtime
{

// Calls part(0) ... part(count - 1), forking all but the last, and adds up what they give.
// `count` is from 1 to Most.
template <unsigned Most, typename Part, typename Add = std::plus<>>
auto sum_parts(unsigned count, const Part &part, Add add = {})
{
    if (count == 1)
        return part(0);
    decltype(part(0)) results[Most];
    group forks;
    for (unsigned i = 0; i < count - 1; i++)
        forks.run([&part, &results, i] { results[i] = part(i); });
    auto total = part(count - 1);
    forks.wait();
    for (unsigned i = 0; i < count - 1; i++)
        total = add(total, results[i]);
    return total;
}

} // namespace runtime

#endif
