/* A worker's supply of records, in sizes that double. It grows to the most forks that were ever
 * waiting at once, and is freed with the pool. All zero is empty. */
#ifndef HEIST_QUEUE_RECORDS_H
#define HEIST_QUEUE_RECORDS_H

#include "os/cpu.h"
#include "queue/record.h"

enum {
    HEIST_SMALLEST_RECORD = 2 * HEIST_FRAME_ALIGNMENT,
    HEIST_RECORD_CLASSES = 14
};

typedef struct heist_records {
    heist_link *spare[HEIST_RECORD_CLASSES];
    heist_link *slabs;
    /* Pushed to by workers that ran this one's group children. Keeping those records instead
     * would make a worker that only forks allocate for ever. */
    HEIST_OWN_LINE _Atomic(heist_link *) returned;
} heist_records;

bool heist_records_refill(heist_records *records, unsigned size_class);

/* There must be one. */
static inline heist_record *heist_records_take_spare(heist_records *records, unsigned size_class)
{
    heist_link *link = records->spare[size_class];
    records->spare[size_class] = link->next;
    return HEIST_OWNER(heist_record, link, link);
}

/* NULL without memory, and for a frame of about 1 MiB or more. */
static inline heist_record *heist_records_take(heist_records *records, size_t frame_size)
{
    unsigned size_class = 0;
    while (frame_size + HEIST_FRAME_ALIGNMENT > (size_t)HEIST_SMALLEST_RECORD << size_class)
        if (++size_class == HEIST_RECORD_CLASSES)
            return NULL;
    if (!records->spare[size_class] && !heist_records_refill(records, size_class))
        return NULL;
    return heist_records_take_spare(records, size_class);
}

/* By the owner. The frame is left as it is. */
static inline void heist_records_put(heist_records *records, heist_record *record)
{
    record->link.next = records->spare[record->size_class];
    records->spare[record->size_class] = &record->link;
}

/* By any other worker. */
void heist_records_return(heist_records *records, heist_record *record);

void heist_records_free(heist_records *records);

#endif
