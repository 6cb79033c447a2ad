#include "os/stack.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102 /* Linux 6.13 */
#endif

static bool mark_guard(char *guard)
{
    return madvise(guard, HEIST_GUARD_SIZE, MADV_GUARD_INSTALL) == 0;
}

/* Emulators accept advice that they do not know and ignore it, so have the kernel try a read. */
static bool faults(const char *guard)
{
    return syscall(SYS_faccessat, AT_FDCWD, guard, F_OK) != 0 && errno == EFAULT;
}

/* Marks cost nothing lasting. Protection costs two of the process's limited mappings. */
static bool guard_all(char *mapping, size_t size, size_t count)
{
    bool marks_work = mark_guard(mapping) && faults(mapping);
    for (size_t i = marks_work; i < count; i++) {
        char *guard = heist_stacks_at(mapping, size, i) - HEIST_GUARD_SIZE;
        if (marks_work ? !mark_guard(guard) : mprotect(guard, HEIST_GUARD_SIZE, PROT_NONE) != 0)
            return false;
    }
    return true;
}

char *heist_stacks_map(size_t size, size_t count)
{
    int saved = errno;
    size_t length = (HEIST_GUARD_SIZE + size) * count;
    char *mapping = mmap(NULL, length, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) {
        mapping = NULL;
    } else {
        madvise(mapping, length, MADV_NOHUGEPAGE); /* or a touched stack could cost 2 MiB */
        if (!guard_all(mapping, size, count)) {
            munmap(mapping, length);
            mapping = NULL;
        }
    }
    errno = saved;
    return mapping;
}

void heist_stacks_unmap(char *mapping, size_t size, size_t count)
{
    munmap(mapping, (HEIST_GUARD_SIZE + size) * count);
}

void heist_stack_discard(char *stack, size_t size)
{
    madvise(stack, size, MADV_DONTNEED);
}
