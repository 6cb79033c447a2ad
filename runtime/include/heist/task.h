/* Fork and join.
 *
 *     HEIST_TASK(int64_t, fib, int, n)
 *     {
 *         if (n < 2)
 *             return n;
 *         HEIST_FORK(left, fib, n - 1);
 *         int64_t right = HEIST_CALL(fib, n - 2);
 *         return HEIST_JOIN(left) + right;
 *     }
 *
 * A fork may run in parallel with its parent, be a plain call, or not begin until it is joined.
 * The task that made it joins it exactly once, in any order, before returning. A fork cannot
 * fail: without memory for a record it is a call. Arguments and results are copied as bytes.
 *
 * The macros use the `heist_ctx *` named `heist` that is in scope: HEIST_TASK declares it, and
 * an ordinary function that forks takes it as a parameter. */
#ifndef HEIST_TASK_H
#define HEIST_TASK_H

#include <heist/base.h>
#include <heist/inline.h>

/* Defines a task of one to eight parameters, each written `type, name`. It is static. For tasks
 * that fork each other, HEIST_DECLARE_TASK comes first and HEIST_TASK_BODY has the code. */
#define HEIST_TASK(type, name, ...)              \
    HEIST_DECLARE_TASK(type, name, __VA_ARGS__); \
    HEIST_TASK_BODY(type, name, __VA_ARGS__)
#define HEIST_DECLARE_TASK(type, name, ...) HEIST_DECLARE_(VALUE, type, type, name, __VA_ARGS__)
#define HEIST_TASK_BODY(type, name, ...) HEIST_BODY_(type, name, __VA_ARGS__)

/* The same for a task without a result. Its body has the type `void`. */
#define HEIST_VOID_TASK(name, ...)              \
    HEIST_DECLARE_VOID_TASK(name, __VA_ARGS__); \
    HEIST_TASK_BODY(void, name, __VA_ARGS__)
#define HEIST_DECLARE_VOID_TASK(name, ...) HEIST_DECLARE_(VOID, void, char, name, __VA_ARGS__)

#define HEIST_CALL(name, ...) name(heist, __VA_ARGS__)

/* Declares `handle` and forks. */
#define HEIST_FORK(handle, name, ...) HEIST_HANDLE(name) HEIST_FORK_INTO(handle, name, __VA_ARGS__)

/* For a loop of forks: `HEIST_HANDLE(fib) parts[10]; HEIST_FORK_INTO(parts[i], fib, n);` */
#define HEIST_HANDLE(name) struct name##_heist_handle
#define HEIST_FORK_INTO(handle, name, ...) handle = name##_heist_fork(name, heist, __VA_ARGS__)

/* Waits for the fork and gives its result. `handle` is evaluated more than once. */
#define HEIST_JOIN(handle)                                                   \
    (HEIST_RARELY_((handle).recorded)                                        \
         ? (heist_record_join(heist, (handle).recorded), *(handle).recorded) \
         : (handle).value)
#define HEIST_JOIN_VOID(handle) \
    (HEIST_RARELY_((handle).recorded) ? heist_record_join(heist, (handle).recorded) : (void)0)

/* True if the fork was a plain call, so that joining it at once loses no parallelism. A loop of
 * small forks runs faster if it does that, and keeps only the other handles for later. */
#define HEIST_WAS_CALL(handle) (!HEIST_RARELY_((handle).recorded))

/* Forks a child that is joined with its group. Its result, if any, is dropped. */
#define HEIST_GROUP_FORK(group, name, ...) name##_heist_group_fork(name, heist, group, __VA_ARGS__)

/* Runs a task on `pool` and waits for it, from anywhere. Gives a heist_status. `result` points
 * to the task's type, or is NULL, as it is for a task without a result. */
#define HEIST_INVOKE(pool, result, name, ...) name##_heist_invoke(pool, result, __VA_ARGS__)

/* The same without macros, for C++ and for bindings. `arg` must live until the join. */
typedef struct heist_handle {
    int64_t *recorded;
    int64_t value;
} heist_handle;

HEIST_API heist_handle heist_fork(heist_ctx *heist, heist_job *job, void *arg);
HEIST_API int64_t heist_join(heist_ctx *heist, heist_handle handle);

/* A group: children that need no join of their own. The task that initialises it waits for it
 * before returning. That task, the children and their descendants may fork into it. */
HEIST_API void heist_group_init(heist_ctx *heist, heist_group *group);
HEIST_API void heist_group_fork(heist_ctx *heist, heist_group *group, heist_job *job, void *arg);

/* Returns when every child has ended: HEIST_OK, or HEIST_CANCELLED if the group was cancelled.
 * The group can then be initialised again. */
HEIST_API heist_status heist_group_wait(heist_ctx *heist, heist_group *group);

/* From any thread, while the group lives. Children that have not begun never will; those that
 * are running go on until they poll heist_group_cancelled and return. */
HEIST_API void heist_group_cancel(heist_group *group);

#endif
