/* Included first in each file of the build that runs under qemu-user.
 *
 * On AArch64 a seq_cst store (STLR) is never passed by a later seq_cst load (LDAR). On an x86 host
 * qemu 7.2 puts no barrier between the two, so correct code, such as the deque's, fails there.
 * The fence gives back what the processor promises, and no more. */
#if !defined(__ASSEMBLER__) && !defined(HEIST_QEMU_ATOMICS_H)
#define HEIST_QEMU_ATOMICS_H

#include <stdatomic.h>

#undef atomic_store_explicit
#define atomic_store_explicit(object, value, order) \
    (__atomic_store_n(object, value, order),        \
     (order) == memory_order_seq_cst ? atomic_thread_fence(memory_order_seq_cst) : (void)0)

#endif
