// Forks in OpenMP's terms, on LLVM's libomp. tbb.hpp has the same names.
#ifndef HEIST_PEERS_OPENMP_HPP
#define HEIST_PEERS_OPENMP_HPP

#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include <omp.h>

namespace runtime
{

inline constexpr char name[] = "openmp";

inline std::string version()
{
    return OPENMP_LIBRARY_VERSION;
}

// Calls `work` as one of `threads` running workers.
template <typename Work> void host(int threads, size_t stack_bytes, Work work)
{
    // libomp reads these at its first use. By default its idle workers yield between steals, which
    // makes small tasks several times slower.
    setenv("KMP_LIBRARY", "turnaround", 0);
    setenv("OMP_STACKSIZE", (std::to_string(stack_bytes) + "B").c_str(), 0);
    int granted = 0;
#pragma omp parallel num_threads(threads)
#pragma omp master
    {
        granted = omp_get_num_threads();
        if (granted == threads)
            work();
    }
    if (granted != threads)
        throw std::runtime_error("OpenMP gave only " + std::to_string(granted) + " threads");
}

inline size_t worker_index()
{
    return static_cast<size_t>(omp_get_thread_num());
}

template <typename Left, typename Right> void both(const Left &left, const Right &right)
{
#pragma omp task shared(left)
    left();
    right();
#pragma omp taskwait
}

struct group {
    template <typename Task> void run(Task task)
    {
#pragma omp task firstprivate(task)
        task();
    }

    void wait()
    {
#pragma omp taskwait
    }
};

} // namespace runtime

#endif
