#include "queue/records.h"

#include <stdlib.h>

enum {
    SLAB_SIZE = 8 << 10
};

_Static_assert(sizeof(heist_record) <= HEIST_FRAME_ALIGNMENT, "the frame follows the record");

void heist_records_return(heist_records *records, heist_record *record)
{
    heist_link *first = atomic_load_explicit(&records->returned, memory_order_relaxed);
    /* Release pairs with collect(): our use of the frame precedes the owner's next. */
    do
        record->link.next = first;
    while (!atomic_compare_exchange_weak_explicit(&records->returned, &first, &record->link,
                                                  memory_order_release, memory_order_relaxed));
}

static void collect(heist_records *records)
{
    heist_link *link = atomic_exchange_explicit(&records->returned, NULL, memory_order_acquire);
    while (link) {
        heist_link *next = link->next;
        heist_records_put(records, HEIST_OWNER(heist_record, link, link));
        link = next;
    }
}

bool heist_records_refill(heist_records *records, unsigned size_class)
{
    collect(records);
    if (records->spare[size_class])
        return true;
    size_t size = (size_t)HEIST_SMALLEST_RECORD << size_class;
    size_t count = size < SLAB_SIZE ? SLAB_SIZE / size : 1;
    heist_link *slab = aligned_alloc(HEIST_CACHE_LINE, HEIST_CACHE_LINE + count * size);
    if (!slab)
        return false;
    slab->next = records->slabs;
    records->slabs = slab;
    while (count--) {
        heist_record *record = (void *)((char *)slab + HEIST_CACHE_LINE + count * size);
        record->size_class = (uint8_t)size_class;
        record->position = 0; /* a join reads it even if the fork was never pushed */
        heist_records_put(records, record);
    }
    return true;
}

void heist_records_free(heist_records *records)
{
    for (heist_link *slab = records->slabs, *next; slab; slab = next) {
        next = slab->next;
        free(slab);
    }
}
