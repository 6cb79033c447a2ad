/* The deque and the demand word, without a pool. */
#include "scenarios/scenario.h"
#include "sched/demand.h"

enum {
    RECORDS = 4,
    OWNER_STEPS = 7
};

typedef struct bench {
    heist_deque deque;
    heist_scope scopes[2];
    heist_record records[RECORDS];
    int payloads[RECORDS]; /* 1 while its record waits; whoever takes it writes 0 */
    _Atomic(uint32_t) wanted;
} bench;

static void take(bench *b, heist_record *record)
{
    CHECK(b->payloads[record - b->records]-- == 1);
}

static void push(bench *b, unsigned index)
{
    heist_scope_init(&b->records[index].scope, &b->scopes[model_choose(2)]);
    b->records[index].serial = index;
    b->payloads[index] = 1;
    CHECK(heist_deque_push(&b->deque, &b->records[index]));
}

/* A record that the owner gets back is used again at once, as in a real worker. */
static void own(void *arg)
{
    bench *b = arg;
    bool out[RECORDS] = {false};
    for (int step = 0; step < OWNER_STEPS; step++) {
        unsigned index = model_choose(RECORDS);
        heist_record *record = &b->records[index];
        if (!out[index]) {
            push(b, index);
            out[index] = true;
        } else if (by_chance() ? heist_deque_reclaim(&b->deque, record)
                               : (record = heist_deque_pop(&b->deque, 0, NULL)) != NULL) {
            take(b, record);
            out[record - b->records] = false;
        }
    }
}

static void thieve(void *arg)
{
    bench *b = arg;
    for (int i = 0; i < 3; i++) {
        const heist_scope *within = by_chance() ? &b->scopes[0] : NULL;
        heist_record *record = heist_deque_steal(&b->deque, within, by_chance());
        if (record) {
            CHECK(!within || record->scope.parent == within);
            take(b, record);
        }
    }
}

SCENARIO(deque_gives_each_record_once)
{
    uint32_t start = by_chance() ? 0 : UINT32_MAX - 1;
    bench b = {.deque = {.bottom = start, .top = start, .reach = start}};
    side_by_side(own, thieve, by_chance() ? thieve : NULL, &b);
    for (heist_record *record; (record = heist_deque_pop(&b.deque, 0, NULL));)
        take(&b, record);
    for (int i = 0; i < RECORDS; i++)
        CHECK(b.payloads[i] == 0);
    heist_deque_free(&b.deque);
}

static void stock_up(void *arg)
{
    bench *b = arg;
    for (unsigned i = 0; i < HEIST_FORKS_IN_STOCK; i++)
        push(b, i);
    heist_demand_withdraw(&b->wanted, &b->deque, HEIST_FORKS_IN_STOCK);
    if (by_chance()) {
        heist_deque_pop(&b->deque, 0, NULL);
        heist_demand_review(&b->wanted, &b->deque, HEIST_FORKS_IN_STOCK);
    }
}

static void steal_and_raise(void *arg)
{
    bench *b = arg;
    if (heist_deque_steal(&b->deque, NULL, true))
        heist_demand_raise(&b->wanted);
}

SCENARIO(demand_is_set_while_stock_is_short)
{
    bench b = {.wanted = 1};
    side_by_side(stock_up, steal_and_raise, NULL, &b);
    CHECK(b.wanted || heist_deque_size(&b.deque) >= HEIST_FORKS_IN_STOCK);
    heist_deque_free(&b.deque);
}
