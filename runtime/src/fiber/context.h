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

/* Runs in `self`, which `starter` started. Returns the context that is to go on in its place. */
typedef heist_context *heist_context_entry(heist_context *starter, heist_context *self);

/* Whether a switch is the assembly and nothing else. */
#define HEIST_BARE_SWITCH (HEIST_OWN_SWITCH && !HEIST_ASAN && !HEIST_TSAN)

/* All zero will do for the thread's own. */
struct heist_context {
    void *pointer; /* while it is stopped, its live bytes run from here to its stack's end */
#if !HEIST_BARE_SWITCH
    heist_context_entry *entry;
#endif
#if !HEIST_OWN_SWITCH
    ucontext_t registers;
    heist_context *starter;
#endif
#if HEIST_ASAN
    const void *stack;
    size_t stack_size;
#endif
#if HEIST_TSAN
    void *tsan_fiber;
#endif
};

#if HEIST_OWN_SWITCH
void heist_switch_stack(heist_context *from, heist_context *to);
void heist_call_on_stack(heist_context *from, heist_context *to, char *end,
                         heist_context_entry *entry);
#endif

/* Starting is a switch to a new context, on a stack whose `end` is aligned to 16 bytes. Once its
 * entry has returned, whoever runs next destroys it. */
#if HEIST_BARE_SWITCH
#define heist_context_start(from, to, stack, end, entry) heist_call_on_stack(from, to, end, entry)
#define heist_context_switch heist_switch_stack
#define heist_context_destroy(context, end) ((void)0)
#else
void heist_context_start(heist_context *from, heist_context *to, char *stack, char *end,
                         heist_context_entry *entry);
void heist_context_switch(heist_context *from, heist_context *to);
void heist_context_destroy(heist_context *context, char *end);
#endif

/* Moves the live bytes of a stopped context off its stack, and back. */
void heist_context_save(const heist_context *context, char *copy, size_t size);
void heist_context_restore(const heist_context *context, const char *copy, size_t size);

#endif
