// Runs a scenario's threads under Relacy's scheduler.
#include "checker/relacy.hpp"

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>

extern "C" char __start_model_locals[], __stop_model_locals[];

bool model_tracing;

namespace
{

const unsigned MOST_STEPS = 50000; // some twenty times what a scenario takes
const unsigned BURST_SIZES = 9;

struct start {
    void (*body)(void *);
    void *arg;
};

model_scenario *scenario;
char failure[256];
unsigned steps, burst, started;
start starts[MODEL_THREADS];
const void *sleeping_on[MODEL_THREADS];

size_t locals_size()
{
    return size_t(__stop_model_locals - __start_model_locals);
}

// Keeps the caller's thread-locals for it while others run.
class turn_away
{
    char locals[512];
    int error = errno;

  public:
    turn_away()
    {
        if (locals_size() > sizeof locals)
            model_fail("the runtime's thread-locals have outgrown the checker");
        memcpy(locals, __start_model_locals, locals_size());
    }

    ~turn_away()
    {
        memcpy(__start_model_locals, locals, locals_size());
        errno = error;
    }
};

// Relacy lets a thread that has blocked see fresh values. C11 promises no such thing.
void stay_stale()
{
    rl::ctx().threadx_->last_yield_ = 0;
}

void *enter(void *arg)
{
    memset(__start_model_locals, 0, locals_size());
    model_as_plain_thread(static_cast<start *>(arg)->body, static_cast<start *>(arg)->arg);
    return nullptr;
}

struct suite : rl::test_suite<suite, 1> {
    static const rl::thread_id_t dynamic_thread_count = MODEL_THREADS - 1;
    static const rl::thread_id_t thread_count = MODEL_THREADS;

    void thread(unsigned)
    {
        steps = burst = started = 0;
        memset(sleeping_on, 0, sizeof sleeping_on);
        model_memory_begin();
        model_heap_begin();
        model_kernel_begin();
        start first = {[](void *) { scenario(); }, nullptr};
        enter(&first);
        model_heap_end();
    }
};

} // namespace

model_outcome model_sample(model_scenario *chosen, uint64_t first, uint64_t last)
{
    std::ostream nowhere(nullptr);
    rl::test_params params;
    params.output_stream = params.progress_stream = &nowhere;
    std::string seed = std::to_string(first);
    params.initial_state.assign(seed.begin(), seed.end());
    params.iteration_count = last;
    params.execution_depth_limit = 2 * MOST_STEPS;
    scenario = chosen;
    failure[0] = '\0';
    rl::test_result_e result =
        rl::run_test<suite, rl::random_scheduler<MODEL_THREADS>>(params, nowhere, false);
    if (result == rl::test_result_success)
        return {nullptr, last};
    return {failure[0] ? failure : rl::test_result_str(result), params.stop_iteration};
}

void model_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure, sizeof failure, format, arguments);
    va_end(arguments);
    rl::ctx().fail_test("", rl::test_result_user_assert_failed, RL_INFO);
    abort();
}

unsigned model_choose(unsigned count)
{
    return rl::ctx().rand(count, rl::sched_type_user);
}

unsigned model_thread()
{
    return unsigned(rl::ctx().current_thread());
}

// A coin at every step would keep the threads abreast. Bursts of every size also let one run far
// ahead while another stands between two of its steps.
void model_step()
{
    if (++steps > MOST_STEPS)
        model_fail("LIVELOCK");
    if (burst--)
        return;
    burst = model_choose(1U << model_choose(BURST_SIZES));
    turn_away away;
    rl::ctx().sched();
}

int model_yield()
{
    turn_away away;
    rl::ctx().yield(1, RL_INFO);
    return 0;
}

model_thread_handle *model_spawn(void (*body)(void *), void *arg)
{
    if (++started == MODEL_THREADS)
        model_fail("the scenario has too many threads");
    starts[started] = {body, arg};
    return reinterpret_cast<model_thread_handle *>(
        rl::ctx().create_thread(enter, &starts[started]));
}

void model_join(model_thread_handle *thread)
{
    turn_away away;
    reinterpret_cast<rl::win_waitable_object *>(thread)->wait(false, false, RL_INFO);
    stay_stale();
}

bool model_sleep(const void *address, bool timed)
{
    if (model_tracing)
        printf("%u sleeps on %p%s\n", model_thread(), address, timed ? ", timed" : "");
    turn_away away;
    sleeping_on[model_thread()] = address;
    rl::unpark_reason reason = rl::ctx().park_current_thread(timed, false, false, RL_INFO);
    sleeping_on[model_thread()] = nullptr;
    stay_stale();
    return reason == rl::unpark_reason_normal;
}

void model_wake(const void *address)
{
    for (unsigned i = 0, first = model_choose(MODEL_THREADS); i < MODEL_THREADS; i++) {
        unsigned thread = (first + i) % MODEL_THREADS;
        if (sleeping_on[thread] == address) {
            sleeping_on[thread] = nullptr;
            rl::ctx().unpark_thread(rl::thread_id_t(thread), false, RL_INFO);
            return;
        }
    }
}
