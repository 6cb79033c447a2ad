#include "profile/graph/shape.h"

#include "stats/order.h"

#include <math.h>

/* A strand is serial if others can do less than this share of its length while it runs. */
#define BESIDE_SERIAL 0.1
/* Of the work: the shortest strands, which only split and join, up to this share in all. */
#define NEGLIGIBLE 0.02

typedef struct sized {
    double seconds, tasks;
} sized;

/* A path through the graph, with the sum and the squares of its strands that are not serial. */
typedef struct path {
    double length, sum, squares;
} path;

double size_class_start(int index)
{
    return index ? pow(10, index - 9) : 0;
}

static int compare_sizes(gconstpointer a, gconstpointer b)
{
    double first = ((const sized *)a)->seconds, second = ((const sized *)b)->seconds;
    return (first > second) - (first < second);
}

/* Sorted. Merged tasks have the mean size of their fan. */
static GArray *task_sizes(const GArray *steps)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(sized));
    g_autofree double *running = g_new0(double, steps->len + 1);
    size_t depth = 0;
    for (uint32_t i = 0; i < steps->len; i++) {
        const step *next = step_at(steps, i);
        running[depth] += next->work;
        if (next->kind == NODE_FORK) {
            running[++depth] = 0;
        } else if (next->kind == NODE_END) {
            sized task = {running[depth] / (1 + next->hidden), 1 + next->hidden};
            g_array_append_val(sizes, task);
            depth -= depth > 0;
        }
    }
    g_array_sort(sizes, compare_sizes);
    return sizes;
}

static void describe_sizes(const GArray *steps, graph_shape *shape)
{
    g_autoptr(GArray) sizes = task_sizes(steps);
    double total = 0, below = 0;
    for (unsigned i = 0; i < sizes->len; i++)
        total += g_array_index(sizes, sized, i).tasks;
    shape->smallest = g_array_index(sizes, sized, 0).seconds;
    int index = 0;
    for (unsigned i = 0; i < sizes->len; i++) {
        sized next = g_array_index(sizes, sized, i);
        while (index + 1 < SIZE_CLASSES && next.seconds >= size_class_start(index + 1))
            index += 1;
        shape->classes[index].tasks += next.tasks;
        shape->classes[index].seconds += next.tasks * next.seconds;
        shape->median = below < total * 0.5 ? next.seconds : shape->median;
        shape->p99 = below < total * 0.99 ? next.seconds : shape->p99;
        shape->largest = next.seconds;
        below += next.tasks;
    }
}

/* Notes when each step's work would start on endless workers, and returns the longest path. */
static path schedule(const GArray *steps, const bool *serial, double *starts)
{
    g_autofree path *reached = g_new0(path, steps->len);
    g_autofree uint32_t *forks = g_new(uint32_t, steps->len);
    size_t depth = 0;
    path here = {0};
    for (uint32_t i = 0; i < steps->len; i++) {
        const step *next = step_at(steps, i);
        double counted = serial[i] ? 0 : next->work;
        starts[i] = here.length;
        here =
            (path){here.length + next->work, here.sum + counted, here.squares + counted * counted};
        if (next->kind == NODE_FORK) {
            reached[forks[depth++] = i] = here;
        } else if (next->kind == NODE_JOIN) {
            here = reached[i].length > here.length ? reached[i] : here;
        } else if (depth > 0) {
            path *joined = &reached[step_at(steps, forks[--depth])->join];
            *joined = here.length > joined->length ? here : *joined;
            here = reached[forks[depth]];
        }
    }
    return here;
}

/* Sorted moments, with their running sums. */
typedef struct moments {
    double *at, *sums;
    size_t count;
} moments;

static moments moments_of(const GArray *steps, const double *starts, bool ends)
{
    moments all = {g_new(double, steps->len), g_new0(double, steps->len + 1), steps->len};
    for (size_t i = 0; i < all.count; i++)
        all.at[i] = starts[i] + (ends ? step_at(steps, i)->work : 0);
    sort_values(all.at, all.count);
    for (size_t i = 0; i < all.count; i++)
        all.sums[i + 1] = all.sums[i] + all.at[i];
    return all;
}

static void moments_clear(moments *all)
{
    g_free(all->at);
    g_free(all->sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(moments, moments_clear)

/* The time since each moment before `now`, added up. */
static double time_since(const moments *all, double now)
{
    size_t before = 0;
    for (size_t end = all->count; before < end;) {
        size_t middle = before + (end - before) / 2;
        if (all->at[middle] < now)
            before = middle + 1;
        else
            end = middle;
    }
    return (double)before * now - all->sums[before];
}

static void mark_serial(const GArray *steps, const double *starts, bool *serial, graph_shape *shape)
{
    g_auto(moments) begun = moments_of(steps, starts, false);
    g_auto(moments) ended = moments_of(steps, starts, true);
    double longest = 0, before_longest = 0, total = 0;
    for (uint32_t i = 0; i < steps->len; i++) {
        double work = step_at(steps, i)->work, from = starts[i], to = from + work;
        double before = time_since(&begun, from) - time_since(&ended, from);
        double during = time_since(&begun, to) - time_since(&ended, to) - before;
        total += work;
        serial[i] = during < work * (1 + BESIDE_SERIAL);
        shape->serial += serial[i] ? work : 0;
        if (serial[i] && work > longest) {
            longest = work;
            before_longest = before;
        }
    }
    shape->serial_start = total > 0 ? before_longest / total : 0;
}

static double usual_strand(const GArray *steps, const bool *serial)
{
    g_autofree double *lengths = g_new(double, steps->len);
    double total = 0, dropped = 0;
    for (uint32_t i = 0; i < steps->len; i++)
        total += lengths[i] = serial[i] ? 0 : step_at(steps, i)->work;
    sort_values(lengths, steps->len);
    uint32_t first = 0;
    while (first + 1 < steps->len && dropped + lengths[first] <= total * NEGLIGIBLE)
        dropped += lengths[first++];
    return (total - dropped) / (steps->len - first);
}

static double widest_join(const GArray *steps)
{
    g_autofree double *forks = g_new0(double, steps->len);
    double widest = 0;
    for (uint32_t i = 0; i < steps->len; i++) {
        const step *next = step_at(steps, i);
        if (next->kind == NODE_FORK)
            widest = fmax(widest, forks[next->join] += next->weight);
    }
    return widest;
}

graph_shape shape_of(const GArray *steps)
{
    graph_shape shape = {.widest_join = widest_join(steps)};
    describe_sizes(steps, &shape);
    g_autofree bool *serial = g_new0(bool, steps->len);
    g_autofree double *starts = g_new(double, steps->len);
    schedule(steps, serial, starts);
    mark_serial(steps, starts, serial, &shape);
    path longest = schedule(steps, serial, starts);
    shape.critical_strand = longest.sum > 0 ? longest.squares / longest.sum : 0;
    shape.usual_strand = usual_strand(steps, serial);
    return shape;
}
