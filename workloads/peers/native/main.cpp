// The tbb and openmp peers. peers.h describes their command line.
#include "measure.hpp"
#include "runtime.hpp"

#include <cstdio>
#include <cstdlib>
#include <thread>

#include <pthread.h>

namespace
{

// The deepest uts trees, with the runtime's frames and stolen tasks in between.
constexpr size_t stack_bytes = size_t{256} << 20;

[[noreturn]] void exit_on_exception()
{
    try {
        if (std::exception_ptr pending = std::current_exception())
            std::rethrow_exception(pending);
    } catch (const std::exception &error) {
        const auto *refused = dynamic_cast<const refusal *>(&error);
        std::fprintf(stderr, "%s: %s\n", runtime::name, error.what());
        std::_Exit(refused ? refused->exit_code : PEER_EXIT_FAILED);
    }
    std::abort();
}

workload make_workload(const std::string &name, cell &settings)
{
    const std::map<std::string, workload (*)(cell &)> makers = {
        {"fib", make_fib},   {"nqueens", make_nqueens},     {"skynet", make_skynet},
        {"uts", make_uts},   {"range-sum", make_range_sum}, {"loop", make_loop},
        {"topk", make_topk}, {"mergesort", make_mergesort}, {"matmul", make_matmul},
    };
    if (!makers.count(name))
        throw refusal(PEER_EXIT_UNSUPPORTED, "there is no workload " + name);
    return makers.at(name)(settings);
}

void respond(const std::vector<std::string> &words)
{
    if (words.empty())
        throw refusal(PEER_EXIT_USAGE, "expected WORKLOAD threads=N size=N NAME=VALUE...");
    if (words[0] == "--version") {
        std::puts(runtime::version().c_str());
        return;
    }
    cell settings({words.begin() + 1, words.end()});
    workload work = make_workload(words[0], settings);
    std::optional<int64_t> warmup;
    if (settings.has("warmup"))
        warmup = settings.integer("warmup", 0);
    settings.refuse_rest();
    runtime::host(static_cast<int>(settings.threads), stack_bytes,
                  [&] { std::puts(measure(work, warmup).c_str()); });
}

} // namespace

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): the handler below takes it
{
    // An exception cannot leave an OpenMP task, so every one ends the program where it is.
    std::set_terminate(exit_on_exception);
    // The caller is a worker too, and the main thread's stack is too small for one.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    std::thread(respond, std::vector<std::string>(argv + 1, argv + argc)).join();
}
