#include "fiber/context.h"

#include <string.h>

#if HEIST_ASAN
#include <sanitizer/asan_interface.h>
#endif
#if HEIST_TSAN
#include <sanitizer/tsan_interface.h>
#endif

#if HEIST_OWN_SWITCH

void heist_first_frame(void);

/* What switch.S pops: the first two registers hold the entry and its argument, and the last word
 * is the return address. */
#ifdef __x86_64__
enum {
    FRAME_WORDS = 7
};
#else
enum {
    FRAME_WORDS = 20
};
#endif

static void prepare(heist_context *context, char *stack, char *end, heist_context_entry *entry)
{
    (void)stack;
    uintptr_t *frame = (uintptr_t *)(void *)end - FRAME_WORDS;
    frame[0] = (uintptr_t)entry;
    frame[1] = (uintptr_t)context;
    frame[FRAME_WORDS - 2] = 0; /* the frame pointer, where a backtrace ends */
    frame[FRAME_WORDS - 1] = (uintptr_t)heist_first_frame;
    context->pointer = frame;
}

static inline __attribute__((always_inline)) void jump(heist_context *from, heist_context *to)
{
    heist_switch_stack(&from->pointer, to->pointer);
}

#else

/* makecontext passes only ints. */
static void enter(unsigned high, unsigned low)
{
    heist_context *context = (heist_context *)(uintptr_t)((uint64_t)high << 32 | low);
    context->entry(context);
}

static void prepare(heist_context *context, char *stack, char *end, heist_context_entry *entry)
{
    getcontext(&context->registers);
    context->registers.uc_stack = (stack_t){.ss_sp = stack, .ss_size = (size_t)(end - stack)};
    context->entry = entry;
    uint64_t address = (uintptr_t)context;
    makecontext(&context->registers, (void (*)(void))enter, 2, (unsigned)(address >> 32),
                (unsigned)address);
}

static __attribute__((noinline)) void jump(heist_context *from, heist_context *to)
{
    enum {
        MORE_THAN_THIS_FRAME = 256
    };
    from->pointer = (char *)__builtin_frame_address(0) - MORE_THAN_THIS_FRAME;
    swapcontext(&from->registers, &to->registers);
}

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

void heist_context_init(heist_context *context, char *stack, char *end, heist_context_entry *entry)
{
    prepare(context, stack, end, entry);
#if HEIST_ASAN
    context->stack = stack;
    context->stack_size = (size_t)(end - stack);
#endif
#if HEIST_TSAN
    context->tsan_fiber = __tsan_create_fiber(0);
#endif
}

void heist_context_begun(heist_context *from)
{
#if HEIST_ASAN
    __sanitizer_finish_switch_fiber(NULL, &from->stack, &from->stack_size);
#else
    (void)from;
#endif
}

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

#if !HEIST_OWN_SWITCH || HEIST_ASAN || HEIST_TSAN
void heist_context_switch(heist_context *from, heist_context *to)
{
    void *fake_stack = NULL;
    announce(from, to, &fake_stack);
    jump(from, to);
#if HEIST_ASAN
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
#endif
}
#endif

void heist_context_leave(heist_context *from, heist_context *to)
{
    announce(from, to, NULL);
    jump(from, to);
}

void heist_context_destroy(heist_context *context, char *end)
{
    forget_frames(context->pointer, (size_t)(end - (char *)context->pointer));
#if HEIST_TSAN
    __tsan_destroy_fiber(context->tsan_fiber);
#endif
}

void heist_context_save(const heist_context *context, char *copy, size_t size)
{
    forget_frames(context->pointer, size);
    memcpy(copy, context->pointer, size);
}

void heist_context_restore(const heist_context *context, const char *copy, size_t size)
{
    memcpy(context->pointer, copy, size);
}
