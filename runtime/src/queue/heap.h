/* Entries in order of due time, ties first in, first out. The user does the locking.
 *
 * Most entries arrive in order, because most delays are alike; those go on a list, at constant
 * cost. The rest go in a 4-ary heap. All zero is empty. */
#ifndef HEIST_QUEUE_HEAP_H
#define HEIST_QUEUE_HEAP_H

#include "queue/list.h"

#include <heist/base.h>

/* Embedded in the user's object, which stays where it is while it is in the heap. */
typedef struct heist_heap_entry {
    heist_time due;
    uint64_t sequence;
    size_t index;
    heist_link link;
} heist_heap_entry;

typedef struct heist_heap {
    heist_list in_order;
    struct heist_heap_slot *slots;
    size_t used, capacity;
    uint64_t sequence;
} heist_heap;

/* Makes room for `count` entries in all, so that adding cannot fail. */
bool heist_heap_reserve(heist_heap *heap, size_t count);
void heist_heap_add(heist_heap *heap, heist_heap_entry *entry, heist_time due);
void heist_heap_remove(heist_heap *heap, heist_heap_entry *entry);

/* The earliest entry, or NULL. */
heist_heap_entry *heist_heap_first(const heist_heap *heap);
void heist_heap_free(heist_heap *heap);

#endif
