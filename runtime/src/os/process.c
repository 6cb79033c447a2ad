#include "os/process.h"

#include "os/lock.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

HEIST_THREAD_LOCAL heist_guard heist_current_guard;
unsigned heist_process_generation;

static heist_lock preparing;
static bool prepared;
static struct sigaction earlier;

static void on_fault(int number, siginfo_t *fault, void *context)
{
    static const char message[] =
        "heist: stack overflow in a task or activity; raise stack_size in its pool's or start "
        "options, or recurse less deeply\n";
    uintptr_t address = (uintptr_t)fault->si_addr;
    if (fault->si_code > 0 && address >= (uintptr_t)heist_current_guard.low &&
        address < (uintptr_t)heist_current_guard.high) {
        ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
        (void)written;
        abort();
    }
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
        /* A real fault recurs on return. One that was sent has to be sent again. */
        sigaction(number, &earlier, NULL);
        if (fault->si_code <= 0)
            raise(number);
    } else if (earlier.sa_flags & SA_SIGINFO) {
        earlier.sa_sigaction(number, fault, context);
    } else {
        earlier.sa_handler(number);
    }
}

static void in_child(void)
{
    heist_process_generation++;
    atomic_store_explicit(&preparing.word, HEIST_LOCK_FREE, memory_order_relaxed);
}

heist_status heist_process_prepare(void)
{
    heist_lock_acquire(&preparing);
    if (!prepared && pthread_atfork(NULL, NULL, in_child) == 0) {
        sigaction(SIGSEGV, NULL, &earlier);
        /* The earlier handler keeps its mask, and is still reset if it asked for that. */
        struct sigaction action = earlier;
        action.sa_sigaction = on_fault;
        action.sa_flags |= SA_SIGINFO | SA_ONSTACK;
        sigaction(SIGSEGV, &action, NULL);
        prepared = true;
    }
    heist_status status = prepared ? HEIST_OK : HEIST_NO_MEMORY;
    heist_lock_release(&preparing);
    return status;
}
