/* The trees of the Unbalanced Tree Search benchmark. */
#ifndef HEIST_LEAVES_UTS_H
#define HEIST_LEAVES_UTS_H

#include "workloads/leaves/leaf.h"

#define UTS_MAX_CHILDREN 100 /* of any node but a binomial tree's root */

typedef struct uts_tree {
    bool is_geometric;
    uint32_t seed;
    uint32_t size;
    uint32_t m;
    double q;
    double log_of_more; /* of the chance that a geometric node has one more child */
} uts_tree;

typedef struct uts_node {
    uint32_t hash[5]; /* the 20 bytes, read as big-endian words */
    uint32_t depth;
} uts_node;

typedef struct uts_totals {
    int64_t nodes, leaves;
    uint32_t depth;
} uts_totals;

LEAF_API uts_tree uts_geometric(uint32_t seed, uint32_t depth, double b);
LEAF_API uts_tree uts_binomial(uint32_t seed, uint32_t root_children, double q, uint32_t m);

/* Each makes a node, and gives the number of its children. */
LEAF_API uint32_t uts_root(const uts_tree *tree, uts_node *root);
LEAF_API uint32_t uts_child(const uts_tree *tree, const uts_node *parent, uint32_t index,
                            uts_node *child);

/* The totals of this node alone. */
static inline uts_totals uts_count(const uts_node *node, uint32_t children)
{
    uts_totals totals = {1, children == 0, node->depth};
    return totals;
}

static inline uts_totals uts_add(uts_totals a, uts_totals b)
{
    uts_totals totals = {a.nodes + b.nodes, a.leaves + b.leaves,
                         a.depth > b.depth ? a.depth : b.depth};
    return totals;
}

#endif
