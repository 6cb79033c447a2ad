#include "workloads/leaves/uts.h"

#include <endian.h>
#include <math.h>
#include <openssl/sha.h>

uts_tree uts_geometric(uint32_t seed, uint32_t depth, double b)
{
    return (uts_tree){
        .is_geometric = true, .seed = seed, .size = depth, .log_of_more = log(1 - 1 / (1 + b))};
}

uts_tree uts_binomial(uint32_t seed, uint32_t root_children, double q, uint32_t m)
{
    return (uts_tree){.seed = seed, .size = root_children, .q = q, .m = m};
}

/* A message this short is one block, so it is padded here and hashed in a single step. */
static inline void hash(const uint32_t *words, uint32_t count, uint32_t last, uts_node *node)
{
    uint32_t block[16] = {0};
    for (uint32_t i = 0; i < count; i++)
        block[i] = htobe32(words[i]);
    block[count] = htobe32(last);
    block[count + 1] = htobe32(UINT32_C(1) << 31);
    block[15] = htobe32(32 * (count + 1));
    SHA_CTX sha;
    SHA1_Init(&sha);
    SHA1_Transform(&sha, (const unsigned char *)block);
    *node = (uts_node){.hash = {sha.h0, sha.h1, sha.h2, sha.h3, sha.h4}};
}

static inline uint32_t children_of(const uts_tree *tree, const uts_node *node)
{
    double u = (double)(node->hash[4] & 0x7FFFFFFF) / 0x1p31;
    if (!tree->is_geometric)
        return node->depth == 0 ? tree->size : u < tree->q ? tree->m : 0;
    if (node->depth >= tree->size)
        return 0;
    double children = log(1 - u) / tree->log_of_more;
    return children < UTS_MAX_CHILDREN ? (uint32_t)children : UTS_MAX_CHILDREN;
}

uint32_t uts_root(const uts_tree *tree, uts_node *root)
{
    static const uint32_t zeros[4];
    hash(zeros, 4, tree->seed, root);
    return children_of(tree, root);
}

uint32_t uts_child(const uts_tree *tree, const uts_node *parent, uint32_t index, uts_node *child)
{
    hash(parent->hash, 5, index, child);
    child->depth = parent->depth + 1;
    return children_of(tree, child);
}
