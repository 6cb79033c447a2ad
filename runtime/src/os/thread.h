/* Threads whose stack has a stated size, whatever `ulimit -s` says, and whose overflow is
 * reported. */
#ifndef HEIST_OS_THREAD_H
#define HEIST_OS_THREAD_H

#include "os/affinity.h"

#include <heist/base.h>

#include <pthread.h>

typedef struct heist_thread heist_thread;
typedef void heist_thread_body(heist_thread *thread);

/* Embedded in its owner, which lives until the thread is joined. */
struct heist_thread {
    pthread_t id;
    heist_thread_body *body;
    char *signal_stack;
};

/* With no `affinity`, it inherits the caller's. */
heist_status heist_thread_start(heist_thread *thread, heist_thread_body *body, size_t stack_size,
                                const heist_affinity *affinity);
void heist_thread_join(heist_thread *thread);

#endif
