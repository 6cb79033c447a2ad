/* Forks on demand: the word that tells a worker's inline forks whether to record.
 *
 * The word is set whenever fewer forks than the owner's stock wait in the deque. Only the
 * owner clears it. Whoever makes the deque shorter sets it: the owner, or a thief.
 *
 * The owner clears the word and then reads `top` again; a thief advances `top` and then reads
 * the word. All four are seq_cst. With less, the word could stay clear over an empty deque, and
 * the owner would work through everything that is left alone. */
#ifndef HEIST_SCHED_DEMAND_H
#define HEIST_SCHED_DEMAND_H

#include "queue/deque.h"

/* The largest stock. */
#ifndef HEIST_FORKS_IN_STOCK
#define HEIST_FORKS_IN_STOCK 4
#endif

/* By the owner, who found the deque well stocked. */
static inline void heist_demand_withdraw(_Atomic(uint32_t) *wanted, heist_deque *deque,
                                         int32_t stock)
{
    atomic_store_explicit(wanted, 0, memory_order_seq_cst);
    if (heist_deque_size(deque) < stock)
        atomic_store_explicit(wanted, 1, memory_order_relaxed);
}

/* By the owner, after it has taken a fork back. */
static inline void heist_demand_review(_Atomic(uint32_t) *wanted, heist_deque *deque, int32_t stock)
{
    if (heist_deque_size(deque) < stock)
        atomic_store_explicit(wanted, 1, memory_order_relaxed);
}

/* By a thief. It reads first, to leave the line in the owner's cache if it can. */
static inline void heist_demand_raise(_Atomic(uint32_t) *wanted)
{
    if (!atomic_load_explicit(wanted, memory_order_seq_cst))
        atomic_store_explicit(wanted, 1, memory_order_relaxed);
}

#endif
