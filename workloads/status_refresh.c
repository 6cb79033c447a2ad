#include "workloads/catalog.h"
#include "workloads/support/common.h"
#include "workloads/support/halving.h"
#include "workloads/support/stream.h"

#include <inttypes.h>

enum {
    DAYS = 730,
    TODAY = 365
};
enum {
    STALE,
    CURRENT,
    EXPIRED
};

typedef struct record {
    uint16_t expires_on;
    uint16_t status;
} record;

static wide refresh(void *input, int64_t first, int64_t count)
{
    record *segment = (record *)input + first;
    uint64_t marked = 0;
    for (int64_t i = 0; i < count; i++) {
        bool has_expired = segment[i].expires_on < TODAY;
        /* The whole record, since a store with gaps cannot be vector code. */
        segment[i] = (record){segment[i].expires_on, has_expired ? EXPIRED : CURRENT};
        marked += has_expired;
    }
    return marked;
}

static void setup(heist_trial *trial)
{
    record *records = trial->state = heist_allocate(trial, trial->size, sizeof *records);
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t i = 0; records && i < trial->size; i++)
        records[i].expires_on = (uint16_t)(stream_next(&values) % DAYS);
}

static void reset(heist_trial *trial)
{
    record *records = trial->state;
    for (int64_t i = 0; i < trial->size; i++)
        records[i].status = STALE;
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    halving work = {refresh, trial->state, trial->threshold};
    trial->result = (int64_t)halving_run(heist, &work, 0, trial->size);
}

static void plain(heist_trial *trial)
{
    halving work = {refresh, trial->state, trial->threshold};
    trial->result = (int64_t)halving_plain(&work, 0, trial->size);
}

static void finish(heist_trial *trial)
{
    const record *records = trial->state;
    for (int64_t i = 0; i < trial->size; i++)
        if (records[i].status != CURRENT + (records[i].expires_on < TODAY)) {
            heist_wrong(trial, "record %" PRId64 " has the wrong status", i);
            return;
        }
}

static void expect(heist_trial *trial)
{
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    int64_t expired = 0;
    for (int64_t i = 0; i < trial->size; i++)
        expired += stream_next(&values) % DAYS < TODAY;
    trial->result = expired;
}

const heist_workload status_refresh_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "status-refresh",
    .summary = "Mark the expired among size records, by id segment",
    .size = 20000000,
    .max_size = 4000000000,
    .threshold = 10000,
    .params = (const heist_param[]){STREAM_SEED_PARAM, {0}},
    .setup = setup,
    .reset = reset,
    .run = run,
    .plain = plain,
    .finish = finish,
    .expect = expect,
    .teardown = free_state,
};
