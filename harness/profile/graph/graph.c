#include "profile/graph/graph.h"

#include <math.h>

#define DISTURBED 1.5
/* What cold caches can add to a stretch that runs once, such as the root's first and last. */
#define COLD_SECONDS 10e-6

enum {
    WORK_LAPSES = 3,
    LAPSES = 5
};

/* The first WORK_LAPSES add up to the node's work. */
static lapse *lapse_of(graph_node *node, int which)
{
    lapse *all[LAPSES] = {&node->before, &node->fan.work, &node->fan.own, &node->fan.lead,
                          &node->fan.span};
    return all[which];
}

static bool node_is_valid(const GArray *graph, uint32_t index)
{
    graph_node *node = graph_at(graph, index);
    for (int which = 0; which < LAPSES; which++) {
        const lapse *time = lapse_of(node, which);
        if (!isfinite(time->seconds + time->tare) || time->seconds < 0 || time->tare < 0)
            return false;
    }
    if (node->kind == NODE_END || node->kind == NODE_JOIN)
        return true;
    bool is_fan = node->kind == NODE_FAN && node->fan.tasks > 0;
    if (is_fan && node->join == index)
        return true;
    return (is_fan || node->kind == NODE_FORK) && node->join > index && node->join < graph->len &&
           graph_at(graph, node->join)->kind == NODE_JOIN;
}

bool graph_is_valid(const GArray *graph)
{
    int depth = 1;
    for (uint32_t i = 0; i < graph->len; i++) {
        if (depth == 0 || !node_is_valid(graph, i))
            return false;
        depth += (graph_at(graph, i)->kind == NODE_FORK) - (graph_at(graph, i)->kind == NODE_END);
    }
    return depth == 0;
}

static double span_of(const GArray *graph)
{
    /* By node: when a fork's child begins, or when all that a join waits for has ended. */
    g_autofree double *reached = g_new0(double, graph->len);
    g_autofree uint32_t *forks = g_new(uint32_t, graph->len);
    size_t depth = 0;
    double path = 0;
    for (uint32_t i = 0; i < graph->len; i++) {
        const graph_node *node = graph_at(graph, i);
        path += node->before.seconds;
        if (node->kind == NODE_FORK) {
            reached[forks[depth++] = i] = path;
        } else if (node->kind == NODE_FAN) {
            reached[node->join] = fmax(reached[node->join], path + node->fan.span.seconds);
            path += node->fan.lead.seconds;
        } else if (node->kind == NODE_JOIN) {
            path = fmax(path, reached[i]);
        } else if (depth > 0) {
            uint32_t fork = forks[--depth], join = graph_at(graph, fork)->join;
            reached[join] = fmax(reached[join], path);
            path = reached[fork];
        }
    }
    return path;
}

graph_totals graph_total(const GArray *graph)
{
    graph_totals total = {0};
    for (uint32_t i = 0; i < graph->len; i++) {
        graph_node *node = graph_at(graph, i);
        for (int which = 0; which < WORK_LAPSES; which++)
            total.work = lapse_sum(total.work, *lapse_of(node, which));
        total.merged += node->fan.tasks;
        total.tasks += node->fan.tasks + (node->kind == NODE_FORK);
    }
    /* A fan's paths are corrected apart from its work, so they can end up a little longer. */
    total.span = fmin(span_of(graph), total.work.seconds);
    return total;
}

static bool same_shape(const GArray *one, const GArray *other)
{
    for (uint32_t i = 0; i < MIN(one->len, other->len); i++) {
        const graph_node *a = graph_at(one, i), *b = graph_at(other, i);
        if (a->kind != b->kind || a->join != b->join || a->fan.tasks != b->fan.tasks)
            return false;
    }
    return one->len == other->len;
}

bool graph_blend(GArray *blend, unsigned count, const GArray *another)
{
    if (!same_shape(blend, another))
        return false;
    for (uint32_t i = 0; i < blend->len; i++) {
        for (int which = 0; which < LAPSES; which++) {
            lapse *mean = lapse_of(graph_at(blend, i), which);
            lapse next = *lapse_of(graph_at(another, i), which);
            if (next.seconds * DISTURBED < mean->seconds) {
                *mean = next;
            } else if (next.seconds <= mean->seconds * DISTURBED) {
                mean->seconds += (next.seconds - mean->seconds) / (count + 1);
                mean->tare += (next.tare - mean->tare) / (count + 1);
            }
        }
    }
    return true;
}

/* Each time becomes `scale` times itself plus `tares` times its tare, or 0 if that is below
 * `least`. Returns the work. */
static double adjust(GArray *graph, double scale, double tares, double least)
{
    for (uint32_t i = 0; i < graph->len; i++) {
        for (int which = 0; which < LAPSES; which++) {
            lapse *time = lapse_of(graph_at(graph, i), which);
            double seconds = time->seconds * scale + time->tare * tares;
            time->seconds = seconds > least ? seconds : 0;
        }
    }
    return graph_total(graph).work.seconds;
}

bool graph_remove_tare(GArray *graph, double untraced)
{
    lapse traced = graph_total(graph).work;
    /* Where the tare is a large part, the two totals measure it better than a calibration does. */
    double tares =
        traced.tare > untraced / 4 ? CLAMP((traced.seconds - untraced) / traced.tare, 0.5, 4) : 1;
    /* Below that, what is left of a time is mostly the tare's own scatter. Only what clearly
     * exceeds it is believed, and the rest of the work is spread over the forks. */
    bool timed = untraced >= traced.tare * tares / 2;
    double left = timed ? adjust(graph, 1, -tares, 0) : adjust(graph, 1, -2 * tares, COLD_SECONDS);
    if (!timed || (left == 0 && traced.tare > 0))
        left = adjust(graph, 1, fmax(untraced - left, untraced / 10) / traced.tare, 0);
    if (left > 0)
        adjust(graph, untraced / left, 0, 0);
    else
        graph_at(graph, 0)->before.seconds = untraced;
    return timed;
}
