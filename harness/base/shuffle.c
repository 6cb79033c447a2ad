#include "base/shuffle.h"

#include <stdint.h>

void shuffle_array(GArray *items, GRand *random)
{
    size_t size = g_array_get_element_size(items);
    for (int32_t count = (int32_t)items->len; count > 1; count--) {
        char *chosen = items->data + size * (size_t)g_rand_int_range(random, 0, count);
        char *last = items->data + size * (size_t)(count - 1);
        for (size_t i = 0; i < size; i++) {
            char kept = last[i];
            last[i] = chosen[i];
            chosen[i] = kept;
        }
    }
}
