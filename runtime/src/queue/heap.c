#include "queue/heap.h"

#include <stdlib.h>

enum {
    ARITY = 4
};
#define ON_THE_LIST SIZE_MAX

/* The due time is copied here so that sifting reads an entry only to break a tie. */
typedef struct heist_heap_slot {
    heist_time due;
    heist_heap_entry *entry;
} slot;

static bool before(slot a, slot b)
{
    return a.due != b.due ? a.due < b.due : a.entry->sequence < b.entry->sequence;
}

static void place(heist_heap *heap, size_t index, slot value)
{
    heap->slots[index] = value;
    value.entry->index = index;
}

static void sift_up(heist_heap *heap, size_t index, slot value)
{
    while (index > 0 && before(value, heap->slots[(index - 1) / ARITY])) {
        place(heap, index, heap->slots[(index - 1) / ARITY]);
        index = (index - 1) / ARITY;
    }
    place(heap, index, value);
}

/* Moves the gap at `index` down to a leaf, and returns that leaf. */
static size_t sink_gap(heist_heap *heap, size_t index)
{
    for (size_t first; (first = index * ARITY + 1) < heap->used;) {
        size_t least = first;
        for (size_t child = first + 1; child < first + ARITY && child < heap->used; child++)
            if (before(heap->slots[child], heap->slots[least]))
                least = child;
        place(heap, index, heap->slots[least]);
        index = least;
    }
    return index;
}

static heist_heap_entry *entry_of(heist_link *link)
{
    return link ? HEIST_OWNER(heist_heap_entry, link, link) : NULL;
}

bool heist_heap_reserve(heist_heap *heap, size_t count)
{
    if (count <= heap->capacity)
        return true;
    size_t capacity = count > 2 * heap->capacity ? count : 2 * heap->capacity;
    slot *slots = reallocarray(heap->slots, capacity, sizeof *slots);
    if (!slots)
        return false;
    heap->slots = slots;
    heap->capacity = capacity;
    return true;
}

void heist_heap_add(heist_heap *heap, heist_heap_entry *entry, heist_time due)
{
    entry->due = due;
    entry->sequence = heap->sequence++;
    const heist_heap_entry *last = entry_of(heap->in_order.last);
    if (!last || last->due <= due) {
        entry->index = ON_THE_LIST;
        heist_list_append(&heap->in_order, &entry->link);
    } else {
        sift_up(heap, heap->used++, (slot){due, entry});
    }
}

void heist_heap_remove(heist_heap *heap, heist_heap_entry *entry)
{
    if (entry->index == ON_THE_LIST) {
        heist_list_remove(&heap->in_order, &entry->link);
        return;
    }
    slot last = heap->slots[--heap->used];
    if (last.entry != entry)
        sift_up(heap, sink_gap(heap, entry->index), last);
}

heist_heap_entry *heist_heap_first(const heist_heap *heap)
{
    heist_heap_entry *listed = entry_of(heap->in_order.first);
    if (heap->used && (!listed || before(heap->slots[0], (slot){listed->due, listed})))
        return heap->slots[0].entry;
    return listed;
}

void heist_heap_free(heist_heap *heap)
{
    free(heap->slots);
    *heap = (heist_heap){0};
}
