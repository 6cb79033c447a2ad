/* A worker's waiting forks. The owner pushes and pops at the bottom without a lock; thieves take
 * the oldest from the top, one at a time, under the lock. README.md has the protocol.
 * All zero is empty. Positions wrap, so they are only ever subtracted. */
#ifndef HEIST_QUEUE_DEQUE_H
#define HEIST_QUEUE_DEQUE_H

#include "os/cpu.h"
#include "os/lock.h"
#include "queue/record.h"

enum {
    HEIST_DEQUE_SHORT = 3
};

typedef struct heist_deque {
    /* Written by the owner; `slots` and `capacity` under the lock. A NULL slot is a hole. */
    _Atomic(uint32_t) bottom;
    uint32_t capacity;
    heist_record **slots;
    /* Written under the lock. `reach` is `top`, or one more while a thief looks at that slot. */
    HEIST_OWN_LINE _Atomic(uint32_t) top;
    _Atomic(uint32_t) reach;
    heist_lock lock;
} heist_deque;

bool heist_deque_grow(heist_deque *deque);
bool heist_deque_settle(heist_deque *deque, uint32_t position);
bool heist_deque_cut_out(heist_deque *deque, heist_record *record);
void heist_deque_free(heist_deque *deque);

/* Takes the oldest record, if `within` is NULL or one of its ancestors. NULL also while another
 * thief is at work, unless `patient`. */
heist_record *heist_deque_steal(heist_deque *deque, const heist_scope *within, bool patient);

static inline heist_record **heist_deque_slot(const heist_deque *deque, uint32_t position)
{
    return &deque->slots[position & (deque->capacity - 1)];
}

/* Counts holes. For anyone but the owner it is a hint, and may be negative. The loads are
 * seq_cst for a worker about to sleep (see push) and for the demand protocol. */
static inline int32_t heist_deque_size(heist_deque *deque)
{
    uint32_t top = atomic_load_explicit(&deque->top, memory_order_seq_cst);
    return (int32_t)(atomic_load_explicit(&deque->bottom, memory_order_seq_cst) - top);
}

static inline bool heist_deque_push_if_room(heist_deque *deque, heist_record *record)
{
    uint32_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    /* Acquire pairs with the thief's store of `top`: it has read the slot that we may reuse. */
    uint32_t top = atomic_load_explicit(&deque->top, memory_order_acquire);
    record->position = bottom; /* also on failure: its join reads it */
    if (bottom - top == deque->capacity)
        return false;
    *heist_deque_slot(deque, bottom) = record;
    /* Publishes the record to thieves. On a short deque it is seq_cst, so that the owner's next
     * look at the idle workers cannot pass it, which could leave a sleeper beside waiting work. On
     * a longer one the older forks keep thieves awake: they would have to steal and finish them all
     * while this store is on its way, and even then the owner would run the fork. */
    if (bottom - top < HEIST_DEQUE_SHORT)
        atomic_store_explicit(&deque->bottom, bottom + 1, memory_order_seq_cst);
    else
        atomic_store_explicit(&deque->bottom, bottom + 1, memory_order_release);
    return true;
}

/* False if the deque is full and cannot grow. */
static inline bool heist_deque_push(heist_deque *deque, heist_record *record)
{
    return heist_deque_push_if_room(deque, record) ||
           (heist_deque_grow(deque) && heist_deque_push_if_room(deque, record));
}

/* Claims the bottom slot, `position`, against a thief. Each side announces itself and then reads
 * the other's word, all seq_cst: with less, both could take the last record. */
static inline bool heist_deque_claim(heist_deque *deque, uint32_t position)
{
    atomic_store_explicit(&deque->bottom, position, memory_order_seq_cst);
    uint32_t reach = atomic_load_explicit(&deque->reach, memory_order_seq_cst);
    return (int32_t)(position - reach) >= 0 || heist_deque_settle(deque, position);
}

/* Takes `record` back, wherever it is. False if somebody else has it. */
static inline bool heist_deque_reclaim(heist_deque *deque, heist_record *record)
{
    uint32_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    if (record->position == bottom - 1 && *heist_deque_slot(deque, bottom - 1) == record)
        return heist_deque_claim(deque, bottom - 1);
    return heist_deque_cut_out(deque, record);
}

/* Takes the newest record, if its serial is at least `since` and, where `parent` is not NULL,
 * it is a child of the group with that scope. */
heist_record *heist_deque_pop(heist_deque *deque, uint64_t since, const heist_scope *parent);

#endif
