#include "fiber/depot.h"

#include "os/stack.h"

#include <stdlib.h>

enum {
    LARGEST_BATCH = 256,
    TRIM_BATCH = 64
};
#define LARGEST_MAPPING ((size_t)2 << 30)

typedef struct heist_slab {
    struct heist_slab *next;
    char *mapping;
    size_t count;
} slab;

static char **link_of(const heist_depot *depot, char *stack)
{
    return (char **)(void *)(stack + depot->size) - 1;
}

/* With the lock. */
static bool shelve(heist_depot *depot, slab *fresh)
{
    size_t total = depot->total + fresh->count;
    if (total > depot->clean_capacity) {
        char **clean = reallocarray(depot->clean, 2 * total, sizeof *clean);
        if (!clean)
            return false;
        depot->clean = clean;
        depot->clean_capacity = 2 * total;
    }
    for (size_t i = 0; i < fresh->count; i++)
        depot->clean[depot->clean_count++] = heist_stacks_at(fresh->mapping, depot->size, i);
    depot->total = total;
    depot->unpromised += fresh->count;
    fresh->next = depot->slabs;
    depot->slabs = fresh;
    return true;
}

/* Called and returns with the lock, but maps without it. Batches grow with the stock. */
static bool grow(heist_depot *depot)
{
    size_t count = depot->total / 4 + 1;
    while (count > LARGEST_BATCH || (count > 1 && count * depot->size > LARGEST_MAPPING))
        count /= 2;
    heist_lock_release(&depot->lock);
    slab *fresh = malloc(sizeof *fresh);
    char *mapping = NULL;
    while (fresh && count && !(mapping = heist_stacks_map(depot->size, count)))
        count /= 2;
    heist_lock_acquire(&depot->lock);
    if (mapping) {
        *fresh = (slab){.mapping = mapping, .count = count};
        if (shelve(depot, fresh))
            return true;
        heist_stacks_unmap(mapping, depot->size, count);
    }
    free(fresh);
    return false;
}

size_t heist_depot_promise(heist_depot *depot, size_t most)
{
    heist_lock_acquire(&depot->lock);
    if (!depot->unpromised)
        grow(depot);
    size_t count = most < depot->unpromised ? most : depot->unpromised;
    depot->unpromised -= count;
    heist_lock_release(&depot->lock);
    return count;
}

void heist_depot_cancel_promises(heist_depot *depot, size_t count)
{
    heist_lock_acquire(&depot->lock);
    depot->unpromised += count;
    heist_lock_release(&depot->lock);
}

static void note_untrimmed(heist_depot *depot)
{
    atomic_store_explicit(&depot->untrimmed, depot->used || depot->retired, memory_order_relaxed);
}

static char *take_used(heist_depot *depot)
{
    char *stack = depot->used;
    depot->used = *link_of(depot, stack);
    note_untrimmed(depot);
    return stack;
}

char *heist_depot_draw(heist_depot *depot)
{
    heist_lock_acquire(&depot->lock);
    char *stack = depot->used ? take_used(depot) : depot->clean[--depot->clean_count];
    heist_lock_release(&depot->lock);
    return stack;
}

void heist_depot_give_back(heist_depot *depot, char *stack)
{
    heist_lock_acquire(&depot->lock);
    *link_of(depot, stack) = depot->used;
    depot->used = stack;
    note_untrimmed(depot);
    depot->unpromised++;
    heist_lock_release(&depot->lock);
}

bool heist_depot_holds_pages(heist_depot *depot)
{
    return atomic_load_explicit(&depot->untrimmed, memory_order_relaxed);
}

/* Returns the next. */
static slab *unmap_slab(const heist_depot *depot, slab *first)
{
    slab *next = first->next;
    heist_stacks_unmap(first->mapping, depot->size, first->count);
    free(first);
    return next;
}

static void retire_all(heist_depot *depot)
{
    depot->retired = depot->slabs;
    depot->slabs = NULL;
    depot->used = NULL;
    free(depot->clean);
    depot->clean = NULL;
    depot->total = depot->unpromised = depot->clean_count = depot->clean_capacity = 0;
}

void heist_depot_trim(heist_depot *depot)
{
    heist_lock_acquire(&depot->lock);
    if (!depot->retired && depot->unpromised == depot->total)
        retire_all(depot);
    if (depot->retired) {
        depot->retired = unmap_slab(depot, depot->retired);
    } else {
        for (int i = 0; i < TRIM_BATCH && depot->used; i++) {
            char *stack = take_used(depot);
            heist_stack_discard(stack, depot->size);
            depot->clean[depot->clean_count++] = stack;
        }
    }
    note_untrimmed(depot);
    heist_lock_release(&depot->lock);
}

void heist_depot_free(heist_depot *depot)
{
    while (depot->retired)
        depot->retired = unmap_slab(depot, depot->retired);
    while (depot->slabs)
        depot->slabs = unmap_slab(depot, depot->slabs);
    free(depot->clean);
}
