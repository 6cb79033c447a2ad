/* Stands in for the files of runtime/src/os/ that call the kernel. Time is simulated: it moves at
 * each reading, so that spins are short, and jumps when the checker lets a sleep run out. */
#include "os/futex.h"
#include "os/stack.h"
#include "os/thread.h"
#include "os/topology.h"
#include "park/block.h"
#include "sync/poll.h"

#include <heist/pool.h>

#include <string.h>

enum {
    STACK_SPACE = 4 << 20
};

HEIST_THREAD_LOCAL heist_guard heist_current_guard;
unsigned heist_process_generation;

static heist_time now;
static unsigned processors;
static bool interrupting; /* whether futex waits may return for no reason */
static bool impatient;    /* whether a queue's waiters park without polling */
static _Alignas(4096) char stack_space[STACK_SPACE];
static size_t stack_space_used;

void model_kernel_begin(void)
{
    now = HEIST_SECOND;
    processors = 1 + model_choose(2);
    interrupting = model_choose(4) == 0;
    impatient = model_choose(4) != 0;
    stack_space_used = 0;
    model_descriptors_begin();
}

/* The runtime's own waiter for plain threads would have one address for all of them here. */
void model_as_plain_thread(void (*body)(void *), void *arg)
{
    heist_waiter *self = model_malloc(sizeof *self);
    heist_current_waiter = memset(self, 0, sizeof *self);
    body(arg);
    model_free(self);
}

heist_time heist_now(void)
{
    return now += (1 + model_choose(60)) * HEIST_MICROSECOND;
}

heist_time heist_after(heist_time duration)
{
    return duration > HEIST_NEVER / 2 ? HEIST_NEVER : heist_now() + duration;
}

void model_sleep_until(const void *address, heist_time deadline)
{
    if (!model_sleep(address, deadline != HEIST_NEVER) && now < deadline)
        now = deadline;
}

void heist_futex_wait(_Atomic(uint32_t) *word, uint32_t expected, heist_time deadline)
{
    model_step();
    if (*word == expected && !(interrupting && model_choose(4) == 0))
        model_sleep_until(word, deadline);
}

void heist_futex_wake(_Atomic(uint32_t) *word)
{
    model_step();
    model_wake(word);
}

bool __real_heist_poll_pause(heist_poll *poll);

/* A poll may give up at any time. A long one nearly always succeeds, and so hides the parking. */
bool __wrap_heist_poll_pause(heist_poll *poll)
{
    return !impatient && __real_heist_poll_pause(poll);
}

static void run_thread(void *thread)
{
    ((heist_thread *)thread)->body(thread);
}

heist_status heist_thread_start(heist_thread *thread, heist_thread_body *body, size_t stack_size,
                                const heist_affinity *affinity)
{
    (void)stack_size, (void)affinity;
    thread->body = body;
    model_thread_handle *handle = model_spawn(run_thread, thread);
    model_step(); /* like pthread_create, which may store the id after the thread has ended */
    thread->id = (pthread_t)handle;
    return HEIST_OK;
}

void heist_thread_join(heist_thread *thread)
{
    model_join((model_thread_handle *)thread->id);
}

char *heist_stacks_map(size_t size, size_t count)
{
    char *mapping = stack_space + stack_space_used;
    stack_space_used += (HEIST_GUARD_SIZE + size) * count;
    if (stack_space_used > STACK_SPACE)
        model_fail("the scenario takes too many stacks");
    return mapping;
}

void heist_stacks_unmap(char *mapping, size_t size, size_t count)
{
    model_overwrite(mapping, (HEIST_GUARD_SIZE + size) * count);
}

void heist_stack_discard(char *stack, size_t size)
{
    model_overwrite(stack, size);
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *mask)
{
    (void)process;
    CPU_ZERO_S(size, mask);
    for (unsigned i = 0; i < processors; i++)
        CPU_SET_S(i, size, mask);
    return 0;
}

int sched_getcpu(void)
{
    return (int)(model_thread() % processors);
}

heist_status heist_process_prepare(void)
{
    return HEIST_OK;
}

unsigned heist_usable_cores(struct hwloc_topology *topology)
{
    (void)topology;
    return processors;
}

heist_status heist_layout_read(heist_layout *layout, struct hwloc_topology *topology)
{
    (void)layout, (void)topology;
    model_fail("two processors need no layout");
}

void heist_layout_free(heist_layout *layout)
{
    (void)layout;
}
