#include "workloads/leaves/sort.h"

#include <string.h>

enum {
    FEW = 4
};

/* Without a branch on the values: `out` may be `values`. */
static void sort_few(const uint32_t *values, uint32_t *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t carried = values[i];
        for (size_t j = 0; j < i; j++) {
            uint32_t there = out[j];
            out[j] = there < carried ? there : carried;
            carried = there < carried ? carried : there;
        }
        out[i] = carried;
    }
}

void sort_piece(uint32_t *values, uint32_t *scratch, size_t count, bool into_scratch)
{
    if (count <= FEW) {
        sort_few(values, into_scratch ? scratch : values, count);
        return;
    }
    size_t half = count / 2;
    sort_piece(values, scratch, half, !into_scratch);
    sort_piece(values + half, scratch + half, count - half, !into_scratch);
    sort_runs runs = sort_halves(values, scratch, count, into_scratch);
    sort_merge(&runs);
}

void sort_merge(const sort_runs *runs)
{
    const uint32_t *a = runs->a, *a_end = a + runs->a_count;
    const uint32_t *b = runs->b, *b_end = b + runs->b_count;
    uint32_t *out = runs->out;
    while (a < a_end && b < b_end) {
        /* Which run comes next is a coin toss, so it must not be a branch. */
        uint32_t x = *a, y = *b;
        size_t from_b = y < x;
        LEAF_OPAQUE(from_b);
        *out++ = y < x ? y : x;
        a += 1 - from_b;
        b += from_b;
    }
    memcpy(out, a < a_end ? a : b, (size_t)((a_end - a) + (b_end - b)) * sizeof *out);
}

static size_t count_below(const uint32_t *values, size_t count, uint32_t limit)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (values[middle] < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void sort_split(const sort_runs *runs, sort_runs *lower, sort_runs *upper)
{
    sort_runs by_length = *runs;
    if (runs->a_count < runs->b_count)
        by_length = (sort_runs){runs->b, runs->a, runs->b_count, runs->a_count, runs->out};
    const uint32_t *a = by_length.a, *b = by_length.b;
    size_t i = by_length.a_count / 2;
    size_t j = count_below(b, by_length.b_count, a[i]);
    by_length.out[i + j] = a[i];
    *lower = (sort_runs){a, b, i, j, by_length.out};
    *upper = (sort_runs){a + i + 1, b + j, by_length.a_count - i - 1, by_length.b_count - j,
                         by_length.out + i + j + 1};
}

uint64_t sort_checksum(const uint32_t *values, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += (uint64_t)(i + 1) * values[i];
    return total;
}
