/* The checked code's heap. No address is used twice in one run, so a late access shows. */
#include "checker/checker.h"

#include <string.h>

enum {
    GRAIN = 128,
    GRAINS = 8192,
    GARBAGE = 0xff
};

static _Alignas(GRAIN) char arena[GRAINS * GRAIN];
static size_t sizes[GRAINS]; /* at a block's first grain */
static bool freed[GRAINS];
static size_t used, live;

void model_heap_begin(void)
{
    memset(freed, 0, used);
    used = live = 0;
}

void model_heap_end(void)
{
    if (live)
        model_fail("LEAK of %zu blocks", live);
}

static size_t grain_of(const void *address)
{
    return ((uintptr_t)address - (uintptr_t)arena) / GRAIN;
}

bool model_is_freed(const void *address)
{
    return grain_of(address) < GRAINS && freed[grain_of(address)];
}

void *model_malloc(size_t size)
{
    size_t first = used;
    used += size / GRAIN + 1;
    if (used > GRAINS)
        model_fail("the scenario allocates too much");
    sizes[first] = size;
    live++;
    return memset(&arena[first * GRAIN], GARBAGE, size);
}

void model_free(void *block)
{
    if (!block)
        return;
    if (model_is_freed(block))
        model_fail("DOUBLE FREE");
    size_t size = sizes[grain_of(block)];
    model_overwrite(block, size);
    memset(&freed[grain_of(block)], true, size / GRAIN + 1);
    live--;
}

void *model_calloc(size_t count, size_t size)
{
    return memset(model_malloc(count * size), 0, count * size);
}

void *model_aligned_alloc(size_t alignment, size_t size)
{
    return alignment <= GRAIN ? model_malloc(size) : NULL;
}

void *model_realloc(void *block, size_t size)
{
    void *moved = model_malloc(size);
    if (block)
        memcpy(moved, block, sizes[grain_of(block)] < size ? sizes[grain_of(block)] : size);
    model_free(block);
    return moved;
}

void *model_reallocarray(void *block, size_t count, size_t size)
{
    return model_realloc(block, count * size);
}
