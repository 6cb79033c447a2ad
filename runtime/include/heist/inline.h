/* What the macros of task.h expand to. Programs use task.h; apart from heist_group and
 * heist_group_cancelled, nothing here is for them to name. */
#ifndef HEIST_INLINE_H
#define HEIST_INLINE_H

#include <heist/base.h>

/* It lives in the frame of the task that waits for it, and is not moved or copied. */
typedef struct heist_group {
    uint32_t cancelled;
    uint64_t opaque[23];
} heist_group;

static inline bool heist_group_cancelled(const heist_group *group)
{
    return __atomic_load_n(&group->cancelled, __ATOMIC_RELAXED) != 0;
}

/* A frame holds a task's arguments, and then its result in their place. */
typedef void heist_frame_runner(heist_ctx *heist, void *frame);

#define HEIST_FRAME_ALIGNMENT 64

/* A frame of `size` bytes to fill in and push, or NULL if the fork is to be a call. */
HEIST_API void *heist_record_new(heist_ctx *heist, heist_frame_runner *run, size_t size);
HEIST_API void heist_record_push(heist_ctx *heist, void *frame);
HEIST_API void heist_record_push_to_group(heist_ctx *heist, void *frame, heist_group *group);

/* Callers are laid out for the fork that is a call. The function itself is the hot path of the
 * eager schedulers, so it is not compiled as a cold one. */
#ifndef HEIST_SELDOM_CALLED_
#define HEIST_SELDOM_CALLED_ __attribute__((cold))
#endif

/* The frame keeps the result until the caller's next call into the runtime. */
HEIST_API HEIST_SELDOM_CALLED_ void heist_record_join(heist_ctx *heist, void *frame);

/* Runs a copy of `frame` as a job, and copies it back. */
HEIST_API heist_status heist_invoke_frame(heist_pool *pool, heist_frame_runner *run, void *frame,
                                          size_t size);

#define HEIST_RARELY_(condition) __builtin_expect(!!(condition), 0)
#define HEIST_WANTED_(ctx) HEIST_RARELY_(__atomic_load_n(&(ctx)->wanted, __ATOMIC_RELAXED))

/* HEIST_EACH_(F, t1, n1, t2, n2) is F(t1, n1) F(t2, n2). */
#define HEIST_EACH_(f, ...)                                                                        \
    HEIST_PICK_(__VA_ARGS__, HEIST_8_, , HEIST_7_, , HEIST_6_, , HEIST_5_, , HEIST_4_, , HEIST_3_, \
                , HEIST_2_, , HEIST_1_, , )                                                        \
    (f, __VA_ARGS__)
#define HEIST_PICK_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, chosen, ...) chosen
#define HEIST_1_(f, type, name) f(type, name)
#define HEIST_2_(f, type, name, ...) f(type, name) HEIST_1_(f, __VA_ARGS__)
#define HEIST_3_(f, type, name, ...) f(type, name) HEIST_2_(f, __VA_ARGS__)
#define HEIST_4_(f, type, name, ...) f(type, name) HEIST_3_(f, __VA_ARGS__)
#define HEIST_5_(f, type, name, ...) f(type, name) HEIST_4_(f, __VA_ARGS__)
#define HEIST_6_(f, type, name, ...) f(type, name) HEIST_5_(f, __VA_ARGS__)
#define HEIST_7_(f, type, name, ...) f(type, name) HEIST_6_(f, __VA_ARGS__)
#define HEIST_8_(f, type, name, ...) f(type, name) HEIST_7_(f, __VA_ARGS__)

#define HEIST_PARAMETER_(type, name) , type name
#define HEIST_ARGUMENT_(type, name) , name
#define HEIST_FIELD_(type, name) type name;
#define HEIST_STORE_(type, name) heist_frame->arguments.name = name;
#define HEIST_LOAD_(type, name) , heist_frame->arguments.name
#define HEIST_PARAMETERS_(...) HEIST_EACH_(HEIST_PARAMETER_, __VA_ARGS__)
#define HEIST_ARGUMENTS_(...) HEIST_EACH_(HEIST_ARGUMENT_, __VA_ARGS__)

#define HEIST_KEEP_VALUE_(place, call) place = call
#define HEIST_KEEP_VOID_(place, call) (call, place = 0)

#define HEIST_HOT_ static inline __attribute__((always_inline, unused))
#define HEIST_COLD_ static __attribute__((noinline, cold, unused))

#define HEIST_SIGNATURE_(type, name, ...) \
    static inline type name(heist_ctx *heist __attribute__((unused)) HEIST_PARAMETERS_(__VA_ARGS__))

/* A small task is as fast as a plain function only when it is inlined into itself, which GCC does
 * and Clang does not. For Clang the body therefore takes its own name as a parameter, and is
 * instantiated as a ring of three functions, which Clang inlines into each other if they are
 * small. */
#ifdef __clang__
#define HEIST_BODY_(type, name, ...)                                                  \
    HEIST_HOT_ type name##_heist_body(__typeof__(name) *name __attribute__((unused)), \
                                      heist_ctx *heist __attribute__((unused))        \
                                      HEIST_PARAMETERS_(__VA_ARGS__))
#define HEIST_LINK_(kind, type, name, link, next, ...)                                       \
    HEIST_SIGNATURE_(type, link, __VA_ARGS__)                                                \
    {                                                                                        \
        HEIST_RETURN_##kind##_ name##_heist_body(next, heist HEIST_ARGUMENTS_(__VA_ARGS__)); \
    }
#define HEIST_RING_(kind, type, name, ...)                                              \
    HEIST_BODY_(type, name, __VA_ARGS__);                                               \
    HEIST_LINK_(kind, type, name, name##_heist_third, name, __VA_ARGS__)                \
    HEIST_LINK_(kind, type, name, name##_heist_second, name##_heist_third, __VA_ARGS__) \
    HEIST_LINK_(kind, type, name, name, name##_heist_second, __VA_ARGS__)
#define HEIST_RETURN_VALUE_ return
#define HEIST_RETURN_VOID_
#else
#define HEIST_BODY_ HEIST_SIGNATURE_
#define HEIST_RING_(...)
#endif

#define HEIST_DECLARE_(kind, type, kept, name, ...)                                                \
    HEIST_SIGNATURE_(type, name, __VA_ARGS__);                                                     \
    HEIST_RING_(kind, type, name, __VA_ARGS__)                                                     \
    struct name##_heist_handle {                                                                   \
        kept *recorded;                                                                            \
        kept value;                                                                                \
    };                                                                                             \
    union name##_heist_frame {                                                                     \
        struct {                                                                                   \
            HEIST_EACH_(HEIST_FIELD_, __VA_ARGS__)                                                 \
        } arguments;                                                                               \
        kept result;                                                                               \
    };                                                                                             \
    static void name##_heist_run(heist_ctx *heist, void *heist_bytes)                              \
    {                                                                                              \
        union name##_heist_frame *heist_frame = (union name##_heist_frame *)heist_bytes;           \
        kept heist_result;                                                                         \
        HEIST_KEEP_##kind##_(heist_result, name(heist HEIST_EACH_(HEIST_LOAD_, __VA_ARGS__)));     \
        heist_frame->result = heist_result;                                                        \
    }                                                                                              \
    HEIST_COLD_ kept *name##_heist_record(heist_ctx *heist HEIST_PARAMETERS_(__VA_ARGS__),         \
                                          heist_group *heist_into)                                 \
    {                                                                                              \
        union name##_heist_frame *heist_frame = (union name##_heist_frame *)heist_record_new(      \
            heist, name##_heist_run, sizeof *heist_frame);                                         \
        if (!heist_frame)                                                                          \
            return NULL;                                                                           \
        HEIST_EACH_(HEIST_STORE_, __VA_ARGS__)                                                     \
        if (heist_into)                                                                            \
            heist_record_push_to_group(heist, heist_frame, heist_into);                            \
        else                                                                                       \
            heist_record_push(heist, heist_frame);                                                 \
        return &heist_frame->result;                                                               \
    }                                                                                              \
    HEIST_HOT_ struct name##_heist_handle name##_heist_fork(                                       \
        __typeof__(name) *heist_callee, heist_ctx *heist HEIST_PARAMETERS_(__VA_ARGS__))           \
    {                                                                                              \
        struct name##_heist_handle heist_made;                                                     \
        if (HEIST_WANTED_(heist)) {                                                                \
            __builtin_memset(&heist_made, 0, sizeof heist_made);                                   \
            heist_made.recorded = name##_heist_record(heist HEIST_ARGUMENTS_(__VA_ARGS__), NULL);  \
            if (heist_made.recorded)                                                               \
                return heist_made;                                                                 \
        }                                                                                          \
        HEIST_KEEP_##kind##_(heist_made.value, heist_callee(heist HEIST_ARGUMENTS_(__VA_ARGS__))); \
        heist_made.recorded = NULL;                                                                \
        return heist_made;                                                                         \
    }                                                                                              \
    HEIST_HOT_ void name##_heist_group_fork(                                                       \
        __typeof__(name) *heist_callee, heist_ctx *heist,                                          \
        heist_group *heist_into HEIST_PARAMETERS_(__VA_ARGS__))                                    \
    {                                                                                              \
        if (heist_group_cancelled(heist_into) ||                                                   \
            (HEIST_WANTED_(heist) &&                                                               \
             name##_heist_record(heist HEIST_ARGUMENTS_(__VA_ARGS__), heist_into)))                \
            return;                                                                                \
        (void)heist_callee(heist HEIST_ARGUMENTS_(__VA_ARGS__));                                   \
    }                                                                                              \
    static inline __attribute__((unused)) heist_status name##_heist_invoke(                        \
        heist_pool *heist_on, kept *heist_result HEIST_PARAMETERS_(__VA_ARGS__))                   \
    {                                                                                              \
        union name##_heist_frame heist_frame[1];                                                   \
        HEIST_EACH_(HEIST_STORE_, __VA_ARGS__)                                                     \
        heist_status heist_outcome =                                                               \
            heist_invoke_frame(heist_on, name##_heist_run, heist_frame, sizeof heist_frame);       \
        if (heist_outcome == HEIST_OK && heist_result)                                             \
            *heist_result = heist_frame->result;                                                   \
        return heist_outcome;                                                                      \
    }                                                                                              \
    typedef char name##_heist_frame_fits                                                           \
        [__alignof__(union name##_heist_frame) <= HEIST_FRAME_ALIGNMENT ? 1 : -1]

#endif
