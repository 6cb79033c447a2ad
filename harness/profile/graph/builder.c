#include "profile/graph/builder.h"

#define NO_FAN UINT32_MAX

/* What a key's join will wait for. */
typedef struct awaited {
    GSList *nodes; /* forks and fans, the latest first */
    lapse finish;  /* of its tasks in the latest, if that is a fan, from where that starts */
} awaited;

/* Until a node is joined, its `join` counts the keys that list it. */
struct builder {
    GArray *graph;
    GHashTable *keys; /* awaited * */
    GSList *due;      /* nodes that the next NODE_JOIN waits for */
    lapse work;       /* not yet in a node */
    uint32_t fan;     /* the last node, while it may still grow */
    unsigned breaks;
};

builder *builder_new(unsigned breaks)
{
    builder *self = g_new(builder, 1);
    *self = (builder){.graph = g_array_new(FALSE, FALSE, sizeof(graph_node)),
                      .keys = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                      .fan = NO_FAN,
                      .breaks = breaks};
    return self;
}

static lapse longer(lapse a, lapse b)
{
    return b.seconds - b.tare > a.seconds - a.tare ? b : a;
}

void builder_work(builder *self, lapse time)
{
    self->work = lapse_sum(self->work, time);
}

static uint32_t append(builder *self, node_kind kind)
{
    graph_node node = {.kind = kind, .before = self->work};
    self->work = (lapse){0};
    g_array_append_val(self->graph, node);
    return self->graph->len - 1;
}

/* Ends the fan, and makes the join that is due. */
static void settle(builder *self)
{
    if (self->fan != NO_FAN && graph_at(self->graph, self->fan)->join == 0)
        graph_at(self->graph, self->fan)->join = self->fan;
    self->fan = NO_FAN;
    uint32_t join = self->due ? append(self, NODE_JOIN) : 0;
    for (const GSList *node = self->due; node; node = node->next)
        graph_at(self->graph, GPOINTER_TO_UINT(node->data))->join = join;
    g_clear_pointer(&self->due, g_slist_free);
}

static bool take_break(builder *self)
{
    return self->breaks > 0 && self->breaks--;
}

static awaited *enlist(builder *self, uintptr_t key, uint32_t node)
{
    awaited *entry = g_hash_table_lookup(self->keys, (gpointer)key);
    if (!entry) {
        entry = g_new0(awaited, 1);
        g_hash_table_insert(self->keys, (gpointer)key, entry);
    }
    if (!entry->nodes || GPOINTER_TO_UINT(entry->nodes->data) != node) {
        *entry = (awaited){.nodes = g_slist_prepend(entry->nodes, GUINT_TO_POINTER(node))};
        graph_at(self->graph, node)->join++;
    }
    return entry;
}

void builder_fork(builder *self, uintptr_t key)
{
    settle(self);
    enlist(self, key, append(self, NODE_FORK));
}

void builder_end(builder *self)
{
    settle(self);
    append(self, NODE_END);
}

/* The open fan, brought up to the present. */
static graph_fan *advance_fan(builder *self)
{
    graph_fan *fan = &graph_at(self->graph, self->fan)->fan;
    fan->own = lapse_sum(fan->own, self->work);
    fan->lead = lapse_sum(fan->lead, self->work);
    fan->span = longer(fan->lead, fan->span);
    self->work = (lapse){0};
    return fan;
}

void builder_merge(builder *self, uintptr_t key, uint64_t tasks, lapse work, lapse span)
{
    if (self->fan != NO_FAN && graph_at(self->graph, self->fan)->join == 0 && take_break(self))
        settle(self);
    if (self->fan == NO_FAN)
        self->fan = append(self, NODE_FAN);
    graph_fan *fan = advance_fan(self);
    lapse finish = lapse_sum(fan->lead, span);
    fan->children++;
    fan->tasks += tasks;
    fan->work = lapse_sum(fan->work, work);
    fan->span = longer(finish, fan->span);
    awaited *entry = enlist(self, key, self->fan);
    entry->finish = longer(entry->finish, finish);
}

/* An earlier fan is joined with the last of its keys. True if a kept task is now due. */
static bool release(builder *self, awaited *entry)
{
    bool kept = false;
    for (const GSList *listed = entry->nodes; listed; listed = listed->next) {
        uint32_t index = GPOINTER_TO_UINT(listed->data);
        graph_node *node = graph_at(self->graph, index);
        node->join--;
        if (index == self->fan) {
            graph_fan *fan = advance_fan(self);
            fan->lead = longer(fan->lead, entry->finish);
        } else if (node->join == 0) {
            self->due = g_slist_prepend(self->due, listed->data);
            kept |= node->kind == NODE_FORK;
        }
    }
    g_slist_free(entry->nodes);
    return kept;
}

void builder_join(builder *self, uintptr_t key)
{
    awaited *entry = g_hash_table_lookup(self->keys, (gpointer)key);
    if (!entry)
        return;
    bool kept = release(self, entry);
    g_hash_table_remove(self->keys, (gpointer)key);
    if (self->due && (kept || self->fan == NO_FAN || take_break(self)))
        settle(self);
}

GArray *builder_finish(builder *self)
{
    GHashTableIter left;
    g_hash_table_iter_init(&left, self->keys);
    for (gpointer entry = NULL; g_hash_table_iter_next(&left, NULL, &entry);)
        release(self, entry);
    builder_end(self);
    GArray *graph = self->graph;
    g_hash_table_unref(self->keys);
    g_free(self);
    return graph;
}
