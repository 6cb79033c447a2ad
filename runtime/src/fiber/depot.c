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
static bool shelve(heist_depot *depot, slab *new)
{
    size_t total = depot->total + new->count;
    if (total > depot->clean_capacity) {
        char **clean = reallocarray(depot->clean, 2 * total, sizeof *clean);
        if (!clean)
            return false;
        depot->clean = clean;
        depot->clean_capacity = 2 * total;
    }
    for (size_t i = 0; i < new->count; i++)
        depot->clean[depot->clean_count++] = heist_stacks_at(new->mapping, depot->size, i);
    depot->total = total;
    depot->unpromised += new->count;
    new->next = depot->slabs;
    depot->slabs = new;
    return true;
}

/* Called and returns with the lock, but maps without it. Batches grow with the stock. */
static bool grow(heist_depot *depot)
{
    size_t count = depot->total / 4 + 1;
    while (count > LARGEST_BATCH || (count > 1 && count * depot->size > LARGEST_MAPPING))
        count /= 2;
    heist_lock_release(&depot->lock);
    slab *new = malloc(sizeof *new);
    char *mapping = NULL;
    while (new &&count && !(mapping = heist_stacks_map(depot->size, count)))
        count /= 2;
    heist_lock_acquire(&depot->lock);
    if (mapping) {
        *new = (slab){.mapping = mapping, .count = count};
        if (shelve(depot, new))
            return true;
        heist_stacks_unmap(mapping, depot->size, count);
    }
    free(new);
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

static void count_used(heist_depot *depot, int change)
{
    size_t count = atomic_load_explicit(&depot->used_count, memory_order_relaxed);
    atomic_store_explicit(&depot->used_count, count + (size_t)change, memory_order_relaxed);
}

static char *take_used(heist_depot *depot)
{
    char *stack = depot->used;
    depot->used = *link_of(depot, stack);
    count_used(depot, -1);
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
    count_used(depot, 1);
    depot->unpromised++;
    heist_lock_release(&depot->lock);
}

bool heist_depot_holds_pages(heist_depot *depot)
{
    return atomic_load_explicit(&depot->used_count, memory_order_relaxed) != 0;
}

void heist_depot_trim(heist_depot *depot)
{
    heist_lock_acquire(&depot->lock);
    for (int i = 0; i < TRIM_BATCH && depot->used; i++) {
        char *stack = take_used(depot);
        heist_stack_discard(stack, depot->size);
        depot->clean[depot->clean_count++] = stack;
    }
    heist_lock_release(&depot->lock);
}

void heist_depot_free(heist_depot *depot)
{
    for (slab *each = depot->slabs, *next; each; each = next) {
        next = each->next;
        heist_stacks_unmap(each->mapping, depot->size, each->count);
        free(each);
    }
    free(depot->clean);
}
