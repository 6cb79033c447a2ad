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
    MAX_DEPTH = 40000
};

/* A frame has room for this many forks. More children than that are halved first. */
enum {
    FAN = 8
};

typedef struct search {
    uts_tree tree;
    atomic_bool is_too_deep; /* only stops the search sooner, so it orders nothing */
    uts_totals totals;
} search;

static inline bool goes_on(search *job, const uts_node *node, uint32_t children)
{
    if (children && node->depth >= MAX_DEPTH)
        atomic_store_explicit(&job->is_too_deep, true, memory_order_relaxed);
    return children && !atomic_load_explicit(&job->is_too_deep, memory_order_relaxed);
}

HEIST_DECLARE_TASK(uts_totals, visit_children, search *, job, const uts_node *, parent, uint32_t,
                   first, uint32_t, count);

HEIST_TASK(uts_totals, visit, search *, job, const uts_node *, parent, uint32_t, index)
{
    uts_node node;
    uint32_t children = uts_child(&job->tree, parent, index, &node);
    if (!goes_on(job, &node, children))
        return uts_count(&node, children);
    uts_totals below = HEIST_CALL(visit_children, job, &node, 0, children);
    below.nodes++;
    return below;
}

static inline uts_totals visit_few(heist_ctx *heist, search *job, const uts_node *parent,
                                   uint32_t first, uint32_t count)
{
    HEIST_HANDLE(visit) forks[FAN];
    int waiting = 0;
    uts_totals totals = {0};
    for (uint32_t index = first; index < first + count; index++) {
        HEIST_FORK(fork, visit, job, parent, index);
        if (HEIST_WAS_CALL(fork))
            totals = uts_add(totals, HEIST_JOIN(fork));
        else
            forks[waiting++] = fork;
    }
    while (waiting--)
        totals = uts_add(totals, HEIST_JOIN(forks[waiting]));
    return totals;
}

HEIST_TASK_BODY(uts_totals, visit_children, search *, job, const uts_node *, parent, uint32_t,
                first, uint32_t, count)
{
    if (count <= FAN)
        return visit_few(heist, job, parent, first, count);
    uint32_t half = count / 2;
    HEIST_FORK(lower, visit_children, job, parent, first, half);
    uts_totals upper = HEIST_CALL(visit_children, job, parent, first + half, count - half);
    return uts_add(HEIST_JOIN(lower), upper);
}

static uts_totals visit_plain(search *job, const uts_node *parent, uint32_t count)
{
    uts_totals totals = {0};
    for (uint32_t index = 0; index < count; index++) {
        uts_node node;
        uint32_t children = uts_child(&job->tree, parent, index, &node);
        totals = uts_add(totals, uts_count(&node, children));
        if (goes_on(job, &node, children))
            totals = uts_add(totals, visit_plain(job, &node, children));
    }
    return totals;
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

static void keep(heist_trial *trial, uts_totals totals)
{
    search *job = trial->state;
    job->totals = totals;
    trial->result = totals.nodes;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    search *job = trial->state;
    uts_node root;
    uint32_t children = uts_root(&job->tree, &root);
    keep(trial,
         uts_add(uts_count(&root, children), HEIST_CALL(visit_children, job, &root, 0, children)));
}

static void plain(heist_trial *trial)
{
    search *job = trial->state;
    uts_node root;
    uint32_t children = uts_root(&job->tree, &root);
    keep(trial, uts_add(uts_count(&root, children), visit_plain(job, &root, children)));
}

static void answer(heist_trial *trial, uts_totals totals, bool is_too_deep)
{
    if (is_too_deep)
        heist_fail(trial, "the tree is over %d levels deep and may never end: lower q, m or size",
                   MAX_DEPTH);
    else
        heist_answer(trial, "%" PRId64 " %" PRIu32 " %" PRId64, totals.nodes, totals.depth,
                     totals.leaves);
}

static void finish(heist_trial *trial)
{
    search *job = trial->state;
    answer(trial, job->totals, atomic_load(&job->is_too_deep));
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
    answer(trial, totals, totals.depth > MAX_DEPTH);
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
