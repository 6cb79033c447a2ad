/* A place where execution stopped and can go on: a fiber's, or the thread's own. The machine's
 * and the sanitizers' differences end here. */
#ifndef HEIST_FIBER_CONTEXT_H
#define HEIST_FIBER_CONTEXT_H

#include "os/sanitizers.h"

#include <heist/base.h>

#if !defined(HEIST_PORTABLE_FIBERS) && (defined(__x86_64__) || defined(__aarch64__))
#define HEIST_OWN_SWITCH 1
#else
#define HEIST_OWN_SWITCH 0
#include <ucontext.h>
#endif

typedef struct heist_context heist_context;

/* Starts with heist_context_begun and ends with heist_context_leave. */
typedef void heist_context_entry(heist_context *context);

/* All zero will do for the thread's own. */
struct heist_context {
    void *pointer; /* while it is stopped, its live bytes run from here to its stack's end */
#if !HEIST_OWN_SWITCH
    ucontext_t registers;
    heist_context_entry *entry;
#endif
#if HEIST_ASAN
    const void *stack;
    size_t stack_size;
#endif
#if HEIST_TSAN
    void *tsan_fiber;
#endif
};

/* `end` is aligned to 16 bytes. */
void heist_context_init(heist_context *context, char *stack, char *end, heist_context_entry *entry);

/* Tells the sanitizers that a switch from `from` has arrived in a new context. */
void heist_context_begun(heist_context *from);

#if HEIST_OWN_SWITCH
void heist_switch_stack(void **save, void *resume);
#endif

#if HEIST_OWN_SWITCH && !HEIST_ASAN && !HEIST_TSAN
static inline void heist_context_switch(heist_context *from, heist_context *to)
{
    heist_switch_stack(&from->pointer, to->pointer);
}
#else
void heist_context_switch(heist_context *from, heist_context *to);
#endif

/* The last switch out of `from`. Whoever runs next calls heist_context_destroy. */
void heist_context_leave(heist_context *from, heist_context *to);
void heist_context_destroy(heist_context *context, char *end);

/* Moves the live bytes of a stopped context off its stack, and back. */
void heist_context_save(const heist_context *context, char *copy, size_t size);
void heist_context_restore(const heist_context *context, const char *copy, size_t size);

#endif
