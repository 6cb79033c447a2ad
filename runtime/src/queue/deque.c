#include "queue/deque.h"

#include <stdlib.h>

#ifndef HEIST_DEQUE_FIRST_CAPACITY
#define HEIST_DEQUE_FIRST_CAPACITY 256
#endif

bool heist_deque_grow(heist_deque *deque)
{
    uint32_t capacity = deque->capacity ? 2 * deque->capacity : HEIST_DEQUE_FIRST_CAPACITY;
    if (capacity > INT32_MAX)
        return false;
    heist_record **slots = (heist_record **)calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    heist_lock_acquire(&deque->lock);
    uint32_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    for (uint32_t i = atomic_load_explicit(&deque->top, memory_order_relaxed); i != bottom; i++)
        slots[i & (capacity - 1)] = *heist_deque_slot(deque, i);
    heist_record **old = deque->slots;
    deque->slots = slots;
    deque->capacity = capacity;
    heist_lock_release(&deque->lock);
    free(old);
    return true;
}

/* A thief was at the slot that the owner claimed. Once it has let go of the lock, `top` says
 * who won. */
bool heist_deque_settle(heist_deque *deque, uint32_t position)
{
    heist_lock_acquire(&deque->lock);
    bool won = (int32_t)(position - atomic_load_explicit(&deque->top, memory_order_relaxed)) >= 0;
    if (!won)
        atomic_store_explicit(&deque->bottom, position + 1, memory_order_relaxed);
    heist_lock_release(&deque->lock);
    return won;
}

static bool holds(heist_deque *deque, const heist_record *record)
{
    uint32_t top = atomic_load_explicit(&deque->top, memory_order_relaxed);
    uint32_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    return record->position - top < bottom - top &&
           *heist_deque_slot(deque, record->position) == record;
}

/* By the owner, with the lock. */
static void trim_holes(heist_deque *deque)
{
    uint32_t top = atomic_load_explicit(&deque->top, memory_order_relaxed);
    uint32_t bottom = atomic_load_explicit(&deque->bottom, memory_order_relaxed);
    while (top != bottom && !*heist_deque_slot(deque, bottom - 1))
        bottom--;
    while (top != bottom && !*heist_deque_slot(deque, top))
        top++;
    atomic_store_explicit(&deque->bottom, bottom, memory_order_relaxed);
    atomic_store_explicit(&deque->reach, top, memory_order_relaxed);
    atomic_store_explicit(&deque->top, top, memory_order_relaxed);
}

bool heist_deque_cut_out(heist_deque *deque, heist_record *record)
{
    if (!holds(deque, record))
        return false;
    heist_lock_acquire(&deque->lock);
    bool held = holds(deque, record);
    if (held) {
        *heist_deque_slot(deque, record->position) = NULL;
        trim_holes(deque);
    }
    heist_lock_release(&deque->lock);
    return held;
}

heist_record *heist_deque_pop(heist_deque *deque, uint64_t since, const heist_scope *parent)
{
    while (heist_deque_size(deque) > 0) {
        uint32_t position = atomic_load_explicit(&deque->bottom, memory_order_relaxed) - 1;
        heist_record *record = *heist_deque_slot(deque, position);
        /* These fields may be read before the claim: only this worker writes them. */
        if (record && (record->serial < since || (parent && !heist_record_is_in(record, parent))))
            return NULL;
        if (!heist_deque_claim(deque, position))
            return NULL;
        if (record)
            return record;
    }
    return NULL;
}

/* With the lock. Passes the top slot, unless it is missing or not within the scope. */
static bool pass_top(heist_deque *deque, const heist_scope *within, heist_record **record)
{
    uint32_t top = atomic_load_explicit(&deque->top, memory_order_relaxed);
    /* The partner of heist_deque_claim. The load also acquires what push published. */
    atomic_store_explicit(&deque->reach, top + 1, memory_order_seq_cst);
    if ((int32_t)(atomic_load_explicit(&deque->bottom, memory_order_seq_cst) - top) > 0) {
        heist_record *oldest = *heist_deque_slot(deque, top);
        if (!oldest || !within || heist_scope_is_within(&oldest->scope, within)) {
            *record = oldest;
            /* Releases the slot to push. It is seq_cst for the demand protocol. */
            atomic_store_explicit(&deque->top, top + 1, memory_order_seq_cst);
            return true;
        }
    }
    /* Release pairs with the owner's claim: we have finished reading the slot and its record. */
    atomic_store_explicit(&deque->reach, top, memory_order_release);
    return false;
}

heist_record *heist_deque_steal(heist_deque *deque, const heist_scope *within, bool patient)
{
    if (heist_deque_size(deque) <= 0)
        return NULL;
    if (patient)
        heist_lock_acquire(&deque->lock);
    else if (!heist_lock_try(&deque->lock))
        return NULL;
    heist_record *record = NULL;
    while (!record && pass_top(deque, within, &record))
        ;
    heist_lock_release(&deque->lock);
    return record;
}

void heist_deque_free(heist_deque *deque)
{
    free(deque->slots);
}
