#include "resources.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>

enum {
    GUARD_INSTALL = 102,
    DESCRIPTORS_PROBED = 64
};

/* All relaxed, or the counting would order the runtime's threads and hide races from TSan. */
#define READ(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define ADD(variable, change) atomic_fetch_add_explicit(&(variable), change, memory_order_relaxed)

static atomic_long blocks, mapped_bytes, threads;
static atomic_long requests, first_refused, first_granted_again;
static atomic_int rationed = RESOURCE_COUNT;
static atomic_bool old_kernel;

holdings resources_held(void)
{
    holdings held = {READ(blocks), READ(mapped_bytes), READ(threads), 0};
    for (int fd = 0; fd < DESCRIPTORS_PROBED; fd++)
        held.descriptors += fcntl(fd, F_GETFD) >= 0;
    return held;
}

bool resources_are_back(holdings before)
{
    holdings now = resources_held();
    if (!memcmp(&now, &before, sizeof now))
        return true;
    fprintf(stderr, "leaked: %ld blocks, %ld mapped bytes, %ld threads, %ld descriptors\n",
            now.blocks - before.blocks, now.mapped_bytes - before.mapped_bytes,
            now.threads - before.threads, now.descriptors - before.descriptors);
    return false;
}

void resources_refuse(resource kind, long granted, long refused)
{
    requests = 0;
    first_refused = granted;
    first_granted_again = granted + refused;
    rationed = (int)kind;
}

bool resources_relent(void)
{
    rationed = RESOURCE_COUNT;
    return requests > first_refused;
}

void resources_act_as_old_kernel(bool old)
{
    old_kernel = old;
}

static bool refuses(resource kind, int error)
{
    if (READ(rationed) != (int)kind)
        return false;
    long request = ADD(requests, 1);
    if (request < READ(first_refused) || request >= READ(first_granted_again))
        return false;
    errno = error;
    return true;
}

static void *counted(void *block, const void *replaced)
{
    ADD(blocks, block && !replaced);
    return block;
}

#define WRAP(type, name, ...)        \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
    return refuses(MEMORY, ENOMEM) ? NULL : counted(__real_malloc(size), NULL);
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return refuses(MEMORY, ENOMEM) ? NULL : counted(__real_calloc(count, size), NULL);
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
    return refuses(MEMORY, ENOMEM) ? NULL : counted(__real_aligned_alloc(alignment, size), NULL);
}

WRAP(void *, realloc, void *block, size_t size)
{
    return refuses(MEMORY, ENOMEM) ? NULL : counted(__real_realloc(block, size), block);
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size)
{
    return refuses(MEMORY, ENOMEM) ? NULL : counted(__real_reallocarray(block, count, size), block);
}

WRAP(void, free, void *block)
{
    ADD(blocks, block ? -1 : 0);
    __real_free(block);
}

WRAP(void *, mmap, void *at, size_t size, int protection, int flags, int fd, off_t offset)
{
    void *mapping = refuses(MAPPING, ENOMEM) ? MAP_FAILED
                                             : __real_mmap(at, size, protection, flags, fd, offset);
    ADD(mapped_bytes, mapping == MAP_FAILED ? 0 : (long)size);
    return mapping;
}

WRAP(int, munmap, void *mapping, size_t size)
{
    int result = __real_munmap(mapping, size);
    ADD(mapped_bytes, result ? 0 : -(long)size);
    return result;
}

WRAP(int, madvise, void *at, size_t size, int advice)
{
    if (advice == GUARD_INSTALL && READ(old_kernel)) {
        errno = EINVAL;
        return -1;
    }
    return advice == GUARD_INSTALL && refuses(GUARD, ENOMEM) ? -1
                                                             : __real_madvise(at, size, advice);
}

WRAP(int, mprotect, void *at, size_t size, int protection)
{
    return refuses(GUARD, ENOMEM) ? -1 : __real_mprotect(at, size, protection);
}

WRAP(int, pthread_create, pthread_t *id, const pthread_attr_t *how, void *(*run)(void *), void *arg)
{
    int error = refuses(THREAD, errno) ? EAGAIN : __real_pthread_create(id, how, run, arg);
    ADD(threads, !error);
    return error;
}

WRAP(int, pthread_join, pthread_t id, void **result)
{
    int error = __real_pthread_join(id, result);
    ADD(threads, error ? 0 : -1);
    return error;
}

WRAP(int, epoll_create1, int flags)
{
    return refuses(DESCRIPTOR, EMFILE) ? -1 : __real_epoll_create1(flags);
}

WRAP(int, epoll_ctl, int epoll, int operation, int fd, struct epoll_event *event)
{
    return operation == EPOLL_CTL_ADD && refuses(DESCRIPTOR, ENOSPC)
               ? -1
               : __real_epoll_ctl(epoll, operation, fd, event);
}

WRAP(int, eventfd, unsigned count, int flags)
{
    return refuses(DESCRIPTOR, EMFILE) ? -1 : __real_eventfd(count, flags);
}

WRAP(FILE *, fopen, const char *path, const char *mode)
{
    return refuses(DESCRIPTOR, EMFILE) ? NULL : __real_fopen(path, mode);
}
