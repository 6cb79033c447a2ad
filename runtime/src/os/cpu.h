/* Facts about processors. */
#ifndef HEIST_OS_CPU_H
#define HEIST_OS_CPU_H

/* Words with different writers are this far apart: x86 fetches lines in pairs, and some AArch64
 * cores have lines this long. */
#define HEIST_CACHE_LINE 128
#define HEIST_OWN_LINE __attribute__((aligned(HEIST_CACHE_LINE)))

/* One turn of a spinning loop. */
static inline void heist_cpu_relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* Takes the line from other cores now, so that a later store need not wait for it. */
static inline void heist_prefetch_to_write(const void *address)
{
#if defined(__x86_64__) /* without -mprfchw the builtin would only fetch it to read */
    __asm__("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
}

#endif
