// Forks in oneTBB's terms. openmp.hpp has the same names.
#ifndef HEIST_PEERS_TBB_HPP
#define HEIST_PEERS_TBB_HPP

#include <cstddef>
#include <string>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/version.h>

namespace runtime
{

inline constexpr char name[] = "tbb";

inline std::string version()
{
    return std::string("oneTBB ") + TBB_runtime_version();
}

// Nothing is ever cancelled, so all calls share one context. Making one for each costs a third of
// a fork.
inline tbb::task_group_context context;

// Calls `work` as one of `threads` running workers.
template <typename Work> void host(int threads, size_t stack_bytes, Work work)
{
    using control = tbb::global_control;
    control limit(control::max_allowed_parallelism, static_cast<size_t>(threads));
    control stack(control::thread_stack_size, stack_bytes);
    tbb::task_arena(threads).execute([&] {
        tbb::parallel_for(
            0, threads, [](int) {}, tbb::static_partitioner()); // starts the workers
        work();
    });
}

inline size_t worker_index()
{
    return static_cast<size_t>(tbb::this_task_arena::current_thread_index());
}

template <typename Left, typename Right> void both(const Left &left, const Right &right)
{
    tbb::parallel_invoke(left, right, context);
}

using group = tbb::task_group;

} // namespace runtime

#endif
