/* The runtime's only process-wide state: the handler that reports a stack overflow, and a count
 * of fork() calls, by which a pool knows that its threads are gone. */
#ifndef HEIST_OS_PROCESS_H
#define HEIST_OS_PROCESS_H

#include <heist/base.h>

/* One load, even in a shared library, and safe in a signal handler. */
#define HEIST_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

/* The guard of the stack that this thread is running on. A fault in it is an overflow. */
typedef struct heist_guard {
    const char *low, *high;
} heist_guard;

extern HEIST_THREAD_LOCAL heist_guard heist_current_guard;

/* Written only in the child of a fork(), while it has one thread. */
extern unsigned heist_process_generation;

/* Installs both handlers, the first time. */
heist_status heist_process_prepare(void);

#endif
