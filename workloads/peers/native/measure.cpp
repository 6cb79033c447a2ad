#include "measure.hpp"

#include <ctime>
#include <sstream>

namespace
{

constexpr double batch_seconds = 0.01;
constexpr double long_seconds = 0.5; // work this long gains nothing from a warm-up

struct batch {
    double seconds = 0, cpu_seconds = 0; // of all repetitions
    int64_t count = 0;
    wide result = 0;

    double each(double total) const
    {
        return total / static_cast<double>(count);
    }
};

double now(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// Runs the work once, and then on, reading the clock ever less often, until `seconds` have passed.
batch repeat(const workload &work, double seconds)
{
    batch done;
    double deadline = now(CLOCK_MONOTONIC) + seconds;
    do {
        int64_t count = work.reset || !done.count ? 1 : done.count;
        if (work.reset)
            work.reset();
        double cpu_start = now(CLOCK_PROCESS_CPUTIME_ID), start = now(CLOCK_MONOTONIC);
        for (int64_t i = 0; i < count; i++)
            done.result = work.run();
        done.seconds += now(CLOCK_MONOTONIC) - start;
        done.cpu_seconds += now(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
        done.count += count;
    } while (now(CLOCK_MONOTONIC) < deadline);
    return done;
}

} // namespace

std::string measure(const workload &work, std::optional<int64_t> warmup)
{
    for (int64_t i = 0; i < warmup.value_or(0); i++)
        repeat(work, 0);
    batch timed = repeat(work, batch_seconds);
    if (!warmup && timed.each(timed.seconds) < long_seconds)
        timed = repeat(work, batch_seconds);
    std::ostringstream line;
    line << "heist: seconds=" << timed.each(timed.seconds)
         << " cpu_seconds=" << timed.each(timed.cpu_seconds)
         << " answer=" << work.answer(timed.result);
    return line.str();
}
