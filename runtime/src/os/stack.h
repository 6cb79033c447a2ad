/* Address space for stacks, with a guard below each. */
#ifndef HEIST_OS_STACK_H
#define HEIST_OS_STACK_H

#include <heist/base.h>

/* At least what -fstack-clash-protection assumes: 4 KiB on x86-64 and 64 KiB on AArch64. The
 * rest is for libraries built without it. A guard costs page-table entries, but no pages. */
#ifdef __x86_64__
#define HEIST_GUARD_SIZE ((size_t)16 << 10)
#else
#define HEIST_GUARD_SIZE ((size_t)64 << 10)
#endif

/* Maps `count` times a guard followed by `size` bytes. NULL if any guard cannot be had. */
char *heist_stacks_map(size_t size, size_t count);
void heist_stacks_unmap(char *mapping, size_t size, size_t count);

/* The lowest usable byte of stack `index`. */
static inline char *heist_stacks_at(char *mapping, size_t size, size_t index)
{
    return mapping + index * (HEIST_GUARD_SIZE + size) + HEIST_GUARD_SIZE;
}

/* Gives a stack's pages back to the kernel. Its guard stays. */
void heist_stack_discard(char *stack, size_t size);

#endif
