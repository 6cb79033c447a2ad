#include "os/thread.h"

#include "os/process.h"
#include "os/stack.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SIGNAL_STACK_SIZE = 64 << 10
};

static void note_guard(void)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    void *low;
    size_t size;
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    heist_current_guard = (heist_guard){(char *)low - HEIST_GUARD_SIZE, low};
}

static void *run(void *argument)
{
    heist_thread *thread = argument;
    note_guard();
    /* The handler cannot run on the stack that overflowed. A sanitizer brings its own. */
    stack_t present, own = {.ss_sp = thread->signal_stack, .ss_size = SIGNAL_STACK_SIZE};
    bool needed = sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE;
    if (needed)
        sigaltstack(&own, NULL);
    thread->body(thread);
    if (needed)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    return NULL;
}

static int configure(pthread_attr_t *attributes, size_t stack_size, const heist_affinity *affinity)
{
    /* The C library keeps the thread's descriptor and thread-locals in the same mapping. */
    int error =
        pthread_attr_setstacksize(attributes, stack_size + (size_t)sysconf(_SC_THREAD_STACK_MIN));
    if (!error)
        error = pthread_attr_setguardsize(attributes, HEIST_GUARD_SIZE);
    if (!error && affinity)
        error = pthread_attr_setaffinity_np(attributes, sizeof affinity->mask, affinity->mask);
    return error;
}

heist_status heist_thread_start(heist_thread *thread, heist_thread_body *body, size_t stack_size,
                                const heist_affinity *affinity)
{
    thread->body = body;
    thread->signal_stack = malloc(SIGNAL_STACK_SIZE);
    if (!thread->signal_stack)
        return HEIST_NO_MEMORY;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int error = configure(&attributes, stack_size, affinity);
    if (!error)
        error = pthread_create(&thread->id, &attributes, run, thread);
    pthread_attr_destroy(&attributes);
    if (!error)
        return HEIST_OK;
    free(thread->signal_stack);
    errno = error;
    return error == EAGAIN ? HEIST_NO_THREAD : error == ENOMEM ? HEIST_NO_MEMORY : HEIST_SYSTEM;
}

void heist_thread_join(heist_thread *thread)
{
    pthread_join(thread->id, NULL);
    free(thread->signal_stack);
}
