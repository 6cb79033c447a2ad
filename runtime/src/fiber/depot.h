/* A pool's stock of guarded stacks of one size, for all its workers. All zero but `size` is empty.
 *
 * A stack is first promised, which can fail, and later drawn, which cannot. So heist_start can
 * report that there is none, though the fiber touches no stack until it runs. */
#ifndef HEIST_FIBER_DEPOT_H
#define HEIST_FIBER_DEPOT_H

#include "os/lock.h"

typedef struct heist_depot {
    size_t size;
    heist_lock lock; /* over all that follows */
    struct heist_slab *slabs;
    size_t total;      /* stacks mapped */
    size_t unpromised; /* stacks here that nobody has a claim on */
    char **clean;      /* those without pages; there is room for `total` */
    size_t clean_count, clean_capacity;
    char *used;                 /* the others, linked through their last word */
    struct heist_slab *retired; /* not counted above, and still to be unmapped */
    _Atomic(bool) untrimmed;    /* whether there is any of these two; read without the lock */
} heist_depot;

/* Promises up to `most` stacks, and says how many. 0 if the kernel has no more. */
size_t heist_depot_promise(heist_depot *depot, size_t most);
void heist_depot_cancel_promises(heist_depot *depot, size_t count);

/* Turns a promise into a stack: its lowest usable byte. */
char *heist_depot_draw(heist_depot *depot);
void heist_depot_give_back(heist_depot *depot, char *stack);

/* Whether stacks that nobody uses hold pages, and gives a batch of those to the kernel. Once no
 * stack is in use or promised, their mappings go too: a process has only so many. */
bool heist_depot_holds_pages(heist_depot *depot);
void heist_depot_trim(heist_depot *depot);

void heist_depot_free(heist_depot *depot);

#endif
