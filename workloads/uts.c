#include "workloads/leaves/uts.h"
#include "workloads/catalog.h"
#include "workloads/support/common.h"

#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <openssl/sha.h>
#include <stdatomic.h>
#include <string.h>

/* A tree need not end, so the search gives up at a depth that a 64 MiB stack still holds. */
enum {
    MAX_DEPTH = 30000
};

/* A frame has room for this many forks. More children than that are halved first. */
enum {
    FAN = 8
};

/* Two words come back in registers, which keeps frames small. The depth seldom grows, so it is
 * kept in one place. */
typedef struct counts {
    int64_t nodes, leaves;
} counts;

typedef struct search {
    uts_tree tree;
    _Atomic uint32_t depth; /* raised by any task; the joins publish it */
    counts found;
} search;

static inline counts add(counts a, counts b)
{
    return (counts){a.nodes + b.nodes, a.leaves + b.leaves};
}

/* Notes that `node` has children. False once any part of the tree has been too deep. */
static inline bool descends(search *job, const uts_node *node)
{
    uint32_t depth = atomic_load_explicit(&job->depth, memory_order_relaxed);
    while (depth <= node->depth)
        atomic_compare_exchange_weak(&job->depth, &depth, node->depth + 1);
    return depth <= MAX_DEPTH;
}

HEIST_DECLARE_TASK(counts, visit_children, search *, job, const uts_node *, parent, uint32_t, first,
                   uint32_t, count);

static inline counts below(heist_ctx *heist, search *job, const uts_node *node, uint32_t children)
{
    if (!children || !descends(job, node))
        return (counts){1, 1};
    return add((counts){1, 0}, HEIST_CALL(visit_children, job, node, 0, children));
}

HEIST_TASK(counts, visit, search *, job, const uts_node *, parent, uint32_t, index)
{
    uts_node node;
    return below(heist, job, &node, uts_child(&job->tree, parent, index, &node));
}

/* Not inlined, or every frame of the halving would have the room for its forks. */
__attribute__((noinline)) static counts
visit_few(heist_ctx *heist, search *job, const uts_node *parent, uint32_t first, uint32_t count)
{
    HEIST_HANDLE(visit) forks[FAN];
    int waiting = 0;
    counts found = {0};
    for (uint32_t index = first; index < first + count; index++) {
        HEIST_FORK(fork, visit, job, parent, index);
        if (HEIST_WAS_CALL(fork))
            found = add(found, HEIST_JOIN(fork));
        else
            forks[waiting++] = fork;
    }
    while (waiting--)
        found = add(found, HEIST_JOIN(forks[waiting]));
    return found;
}

HEIST_TASK_BODY(counts, visit_children, search *, job, const uts_node *, parent, uint32_t, first,
                uint32_t, count)
{
    if (count <= FAN)
        return visit_few(heist, job, parent, first, count);
    uint32_t half = count / 2;
    HEIST_FORK(lower, visit_children, job, parent, first, half);
    counts upper = HEIST_CALL(visit_children, job, parent, first + half, count - half);
    return add(HEIST_JOIN(lower), upper);
}

static inline counts below_plain(search *job, const uts_node *node, uint32_t children)
{
    if (!children || !descends(job, node))
        return (counts){1, 1};
    counts found = {1, 0};
    for (uint32_t index = 0; index < children; index++) {
        uts_node child;
        found = add(found, below_plain(job, &child, uts_child(&job->tree, node, index, &child)));
    }
    return found;
}

static uts_tree tree_of(heist_trial *trial)
{
    uint32_t seed = (uint32_t)heist_param_integer(trial, "seed");
    if (heist_param_is(trial, "tree", "geometric"))
        return uts_geometric(seed, (uint32_t)trial->size, heist_param_real(trial, "b"));
    return uts_binomial(seed, (uint32_t)trial->size, heist_param_real(trial, "q"),
                        (uint32_t)heist_param_integer(trial, "m"));
}

static void setup(heist_trial *trial)
{
    search *job = trial->state = heist_allocate(trial, 1, sizeof *job);
    if (job)
        job->tree = tree_of(trial);
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    search *job = trial->state;
    uts_node root;
    job->depth = 0;
    job->found = below(heist, job, &root, uts_root(&job->tree, &root));
}

static void plain(heist_trial *trial)
{
    search *job = trial->state;
    uts_node root;
    job->depth = 0;
    job->found = below_plain(job, &root, uts_root(&job->tree, &root));
}

static void answer(heist_trial *trial, uts_totals totals)
{
    if (totals.depth > MAX_DEPTH)
        heist_fail(trial, "the tree is over %d levels deep and may never end: lower q, m or size",
                   MAX_DEPTH);
    else
        heist_answer(trial, "%" PRId64 " %" PRIu32 " %" PRId64, totals.nodes, totals.depth,
                     totals.leaves);
}

static void finish(heist_trial *trial)
{
    const search *job = trial->state;
    answer(trial, (uts_totals){job->found.nodes, job->found.leaves, job->depth});
}

/* `expect` shares no code with the search: it hashes bytes, and keeps its path in an array. */
typedef struct step {
    unsigned char hash[SHA_DIGEST_LENGTH];
    uint32_t unvisited; /* children */
} step;

static step step_to(const uts_tree *tree, const unsigned char *prefix, size_t length,
                    uint32_t number, uint32_t depth)
{
    step node;
    SHA_CTX sha;
    number = htobe32(number);
    SHA1_Init(&sha);
    SHA1_Update(&sha, prefix, length);
    SHA1_Update(&sha, &number, sizeof number);
    SHA1_Final(node.hash, &sha);
    memcpy(&number, node.hash + sizeof node.hash - sizeof number, sizeof number);
    double u = (be32toh(number) & INT32_MAX) / 2147483648.0;
    if (tree->is_geometric && depth < tree->size)
        node.unvisited = (uint32_t)fmin(floor(log(1 - u) / tree->log_of_more), UTS_MAX_CHILDREN);
    else if (tree->is_geometric)
        node.unvisited = 0;
    else
        node.unvisited = depth ? tree->m * (u < tree->q) : tree->size;
    return node;
}

static void expect(heist_trial *trial)
{
    static const unsigned char zeros[16];
    uts_tree tree = tree_of(trial);
    step *path = heist_allocate(trial, MAX_DEPTH + 2, sizeof *path);
    if (!path)
        return;
    path[0] = step_to(&tree, zeros, sizeof zeros, tree.seed, 0);
    uts_totals totals = {0};
    for (uint32_t depth = 0; depth <= MAX_DEPTH;) {
        totals.nodes++;
        totals.leaves += !path[depth].unvisited;
        while (depth && !path[depth].unvisited)
            depth--;
        step *parent = &path[depth];
        if (!parent->unvisited)
            break;
        parent[1] = step_to(&tree, parent->hash, sizeof parent->hash, --parent->unvisited, ++depth);
        totals.depth = depth > totals.depth ? depth : totals.depth;
    }
    answer(trial, totals);
    free(path);
}

static const heist_param params[] = {
    {"tree", HEIST_PARAM_CHOICE, "geometric", "size is its depth; if binomial, the root's children",
     0, 0, "geometric binomial"},
    {"b", HEIST_PARAM_REAL, "4", "geometric: mean number of children", 0, 1e6, NULL},
    {"q", HEIST_PARAM_REAL, "0.124875", "binomial: chance that a node has children", 0, 1, NULL},
    {"m", HEIST_PARAM_INTEGER, "8", "binomial: how many it then has", 0, UTS_MAX_CHILDREN, NULL},
    {"seed", HEIST_PARAM_INTEGER, "19", "seed of the root", 0, UINT32_MAX, NULL},
    {0},
};

const heist_workload uts_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "uts",
    .summary = "Unbalanced Tree Search: count the nodes, depth and leaves of a random tree",
    .size = 9,
    .max_size = INT32_MAX,
    .params = params,
    .setup = setup,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
