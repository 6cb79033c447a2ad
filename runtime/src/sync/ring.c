#include "sync/ring.h"

#include <stdlib.h>

enum {
    FIRST_SIZE = 16,
    KEPT_SIZE = 1024, /* not worth giving back */
};

static bool resize(heist_ring *ring, size_t size)
{
    heist_cell *cells = reallocarray(NULL, size, sizeof *cells);
    if (!cells)
        return false;
    for (size_t i = 0; i < ring->length; i++)
        cells[i] = *heist_ring_at(ring, i);
    free(ring->cells);
    *ring = (heist_ring){.cells = cells, .size = size, .length = ring->length};
    return true;
}

bool heist_ring_insert(heist_ring *ring, size_t index, heist_cell cell)
{
    if (ring->length == ring->size && !resize(ring, ring->size ? 2 * ring->size : FIRST_SIZE))
        return false;
    if (index > ring->length)
        index = ring->length;
    if (index < ring->length - index) {
        ring->first--;
        for (size_t i = 0; i < index; i++)
            *heist_ring_at(ring, i) = *heist_ring_at(ring, i + 1);
    } else {
        for (size_t i = ring->length; i > index; i--)
            *heist_ring_at(ring, i) = *heist_ring_at(ring, i - 1);
    }
    *heist_ring_at(ring, index) = cell;
    ring->length++;
    return true;
}

static void shorten(heist_ring *ring)
{
    ring->length--;
    if (ring->size > KEPT_SIZE && ring->length < ring->size / 4)
        (void)resize(ring, ring->size / 2); /* without memory it stays large */
}

heist_cell heist_ring_take_first(heist_ring *ring)
{
    heist_cell cell = *heist_ring_at(ring, 0);
    ring->first++;
    shorten(ring);
    return cell;
}

heist_cell heist_ring_take_last(heist_ring *ring)
{
    heist_cell cell = *heist_ring_at(ring, ring->length - 1);
    shorten(ring);
    return cell;
}

void heist_ring_free(heist_ring *ring)
{
    free(ring->cells);
}
