/* A sequence in a circular array that grows and shrinks with it. The user does the locking.
 * All zero is empty. */
#ifndef HEIST_SYNC_RING_H
#define HEIST_SYNC_RING_H

#include <heist/base.h>

typedef union heist_cell {
    void *item;
    heist_time time;
} heist_cell;

typedef struct heist_ring {
    heist_cell *cells;
    size_t size; /* 0, or a power of two */
    size_t first, length;
} heist_ring;

static inline heist_cell *heist_ring_at(const heist_ring *ring, size_t index)
{
    return &ring->cells[(ring->first + index) & (ring->size - 1)];
}

/* An `index` past the end appends. False, and no change, without memory. */
bool heist_ring_insert(heist_ring *ring, size_t index, heist_cell cell);

/* The ring must not be empty. */
heist_cell heist_ring_take_first(heist_ring *ring);
heist_cell heist_ring_take_last(heist_ring *ring);

void heist_ring_free(heist_ring *ring);

#endif
