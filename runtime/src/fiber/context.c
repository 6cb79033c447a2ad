#include "fiber/context.h"

#include <string.h>

#if HEIST_ASAN
#include <sanitizer/asan_interface.h>
#endif
#if HEIST_TSAN
#include <sanitizer/tsan_interface.h>
#endif

/* AddressSanitizer's marks on frames that are no longer there would be false alarms. */
static void forget_frames(void *start, size_t size)
{
#if HEIST_ASAN
    __asan_unpoison_memory_region(start, size);
#else
    (void)start, (void)size;
#endif
}

#if !HEIST_BARE_SWITCH

#if HEIST_OWN_SWITCH
#define jump heist_switch_stack
#else
static __attribute__((noinline)) void jump(heist_context *from, heist_context *to)
{
    enum {
        MORE_THAN_THIS_FRAME = 256
    };
    from->pointer = (char *)__builtin_frame_address(0) - MORE_THAN_THIS_FRAME;
    swapcontext(&from->registers, &to->registers);
}
#endif

static inline __attribute__((always_inline)) void announce(heist_context *from, heist_context *to,
                                                           void **fake_stack)
{
#if HEIST_ASAN
    __sanitizer_start_switch_fiber(fake_stack, to->stack, to->stack_size);
#endif
#if HEIST_TSAN
    from->tsan_fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to->tsan_fiber, 0);
#endif
    (void)from, (void)to, (void)fake_stack;
}

static void arrive(void *fake_stack)
{
#if HEIST_ASAN
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
#endif
    (void)fake_stack;
}

/* It does not return, since ThreadSanitizer would take that for a return in the next context. */
static heist_context *live(heist_context *starter, heist_context *self)
{
#if HEIST_ASAN
    __sanitizer_finish_switch_fiber(NULL, &starter->stack, &starter->stack_size);
#endif
    heist_context *next = self->entry(starter, self);
    announce(self, next, NULL);
    jump(self, next);
    __builtin_unreachable();
}

#if !HEIST_OWN_SWITCH
/* makecontext passes only ints. */
static void live_at(unsigned high, unsigned low)
{
    heist_context *self = (heist_context *)(uintptr_t)((uint64_t)high << 32 | low);
    live(self->starter, self);
}

static void prepare(heist_context *from, heist_context *to, char *stack, char *end)
{
    getcontext(&to->registers);
    to->registers.uc_stack = (stack_t){.ss_sp = stack, .ss_size = (size_t)(end - stack)};
    to->starter = from;
    uint64_t address = (uintptr_t)to;
    makecontext(&to->registers, (void (*)(void))live_at, 2, (unsigned)(address >> 32),
                (unsigned)address);
}
#endif

void heist_context_start(heist_context *from, heist_context *to, char *stack, char *end,
                         heist_context_entry *entry)
{
    to->entry = entry;
#if HEIST_ASAN
    to->stack = stack;
    to->stack_size = (size_t)(end - stack);
#endif
#if HEIST_TSAN
    to->tsan_fiber = __tsan_create_fiber(0);
#endif
#if HEIST_OWN_SWITCH
    (void)stack;
    void *fake_stack = NULL;
    announce(from, to, &fake_stack);
    heist_call_on_stack(from, to, end, live);
    arrive(fake_stack);
#else
    prepare(from, to, stack, end);
    heist_context_switch(from, to);
#endif
}

void heist_context_switch(heist_context *from, heist_context *to)
{
    void *fake_stack = NULL;
    announce(from, to, &fake_stack);
    jump(from, to);
    arrive(fake_stack);
}

void heist_context_destroy(heist_context *context, char *end)
{
    forget_frames(context->pointer, (size_t)(end - (char *)context->pointer));
#if HEIST_TSAN
    __tsan_destroy_fiber(context->tsan_fiber);
#endif
}

#endif

void heist_context_save(const heist_context *context, char *copy, size_t size)
{
    forget_frames(context->pointer, size);
    memcpy(copy, context->pointer, size);
}

void heist_context_restore(const heist_context *context, const char *copy, size_t size)
{
    memcpy(context->pointer, copy, size);
}
