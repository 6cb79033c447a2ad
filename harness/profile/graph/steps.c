#include "profile/graph/steps.h"

#include <math.h>

/* No piece is less than this share of the work, which bounds their number. */
#define SMALLEST_PIECE (0.5 / GRAPH_KEPT_TASKS)

static void append(GArray *steps, step next)
{
    g_array_append_val(steps, next);
}

/* Returns the running task's work after the last piece's fork. */
static double unfold(GArray *steps, const graph_node *node, double before, double smallest)
{
    const graph_fan *fan = &node->fan;
    double shortest = fmax(fan->span.seconds - fan->own.seconds, smallest);
    double pieces = fmin(fmax(round(fan->work.seconds / shortest), 1), (double)fan->tasks);
    double gap = fan->own.seconds / pieces;
    for (unsigned i = 0; i < (unsigned)pieces; i++) {
        append(steps, (step){.kind = NODE_FORK,
                             .work = i ? gap : before,
                             .join = node->join,
                             .weight = fmax(1, (double)fan->children / pieces)});
        append(steps, (step){.kind = NODE_END,
                             .work = fan->work.seconds / pieces,
                             .hidden = (double)fan->tasks / pieces - 1});
    }
    return gap;
}

/* `places` has the step of each node that joins. */
static void link_steps(GArray *steps, const uint32_t *places)
{
    g_autofree uint32_t *forks = g_new(uint32_t, steps->len);
    size_t depth = 0;
    for (uint32_t i = 0; i < steps->len; i++) {
        step *next = step_at(steps, i);
        if (next->kind == NODE_FORK) {
            next->join = places[next->join];
            step_at(steps, next->join)->first = MIN(step_at(steps, next->join)->first, i);
            forks[depth++] = i;
        } else if (next->kind == NODE_END && depth > 0) {
            step *fork = step_at(steps, forks[--depth]);
            fork->end = step_at(steps, fork->join)->end = i;
        }
    }
}

GArray *steps_of(const GArray *graph)
{
    GArray *steps = g_array_sized_new(FALSE, FALSE, sizeof(step), graph->len);
    g_autofree uint32_t *places = g_new(uint32_t, graph->len);
    double smallest = fmax(graph_total(graph).work.seconds * SMALLEST_PIECE, G_MINDOUBLE);
    double work = 0;
    for (uint32_t i = 0; i < graph->len; i++) {
        const graph_node *node = graph_at(graph, i);
        work += node->before.seconds;
        if (node->kind == NODE_FAN)
            work = unfold(steps, node, work, smallest);
        places[i] = steps->len;
        if (node->kind == NODE_FAN && node->join != i)
            continue;
        append(steps, (step){.kind = node->kind == NODE_FAN ? NODE_JOIN : node->kind,
                             .work = work,
                             .first = steps->len,
                             .join = node->join,
                             .weight = 1});
        work = 0;
    }
    link_steps(steps, places);
    return steps;
}
