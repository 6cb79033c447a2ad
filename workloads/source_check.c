#include "workloads/catalog.h"
#include "workloads/support/source_server.h"
#include "workloads/support/stream.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define PATIENCE (60 * HEIST_SECOND) /* for one source, beyond the server's delay */

enum {
    SPARE_DESCRIPTORS = 64
};

typedef struct sources {
    source_server server;
    heist_queue *in_flight; /* holds a token for each open connection, to bound their number */
    _Atomic(bool) failed;
    _Atomic(int64_t) found[SOURCE_ACCESS_COUNT];
} sources;

/* Both ends of each connection are in this process, and each worker may have descriptors too. */
static size_t affordable_connections(heist_trial *trial)
{
    rlim_t wanted = (rlim_t)heist_param_integer(trial, "connections");
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t others = SPARE_DESCRIPTORS + (rlim_t)4 * trial->threads;
    rlim_t most = files.rlim_cur > others + 2 ? (files.rlim_cur - others) / 2 : 1;
    return wanted < most ? wanted : most;
}

static void setup(heist_trial *trial)
{
    sources *state = calloc(1, sizeof *state);
    trial->state = state;
    if (!state) {
        heist_fail(trial, "no memory");
        return;
    }
    heist_succeeded(trial, heist_queue_create(&state->in_flight, affordable_connections(trial)),
                    "making a queue");
    source_server_start(&state->server, trial);
}

/* Leaves `access` alone if the server hangs up without an answer. */
static heist_status ask(const source_server *server, int fd, int64_t id, uint8_t *access)
{
    heist_time deadline = heist_after(server->delay + PATIENCE);
    heist_status status = heist_connect(fd, (const struct sockaddr *)&server->address,
                                        sizeof server->address, deadline);
    if (status == HEIST_OK)
        status = heist_write(fd, &id, sizeof id, NULL, deadline);
    /* To the end, so that the server's descriptor is free before the next connection is made. */
    for (size_t some = 1; status == HEIST_OK && some;)
        status = heist_read(fd, access, sizeof *access, &some, deadline);
    return status;
}

static bool check_source(heist_trial *trial, int64_t id)
{
    sources *state = trial->state;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return heist_succeeded(trial, HEIST_SYSTEM, "opening a socket");
    uint8_t access = SOURCE_ACCESS_COUNT;
    bool asked = heist_succeeded(trial, ask(&state->server, fd, id, &access), "asking a source");
    /* A reset leaves no TIME_WAIT behind, in which a sweep would use up the machine's ports. */
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    close(fd);
    if (!asked || access >= SOURCE_ACCESS_COUNT) {
        heist_fail(trial, "source %" PRId64 " gave no answer", id);
        return false;
    }
    atomic_fetch_add(&state->found[access], 1);
    return true;
}

static void check_segment(heist_ctx *heist, int64_t begin, int64_t end, void *arg)
{
    (void)heist;
    heist_trial *trial = arg;
    sources *state = trial->state;
    void *token = NULL;
    if (!heist_succeeded(trial, heist_queue_put(state->in_flight, token), "waiting to connect"))
        return;
    for (int64_t id = begin; id < end && !atomic_load(&state->failed); id++)
        if (!check_source(trial, id))
            atomic_store(&state->failed, true);
    heist_queue_take(state->in_flight, &token);
}

static void give_answer(heist_trial *trial, int64_t writable, int64_t read_only, int64_t denied)
{
    heist_answer(trial, "%" PRId64 " %" PRId64 " %" PRId64, writable, read_only, denied);
}

static void run(heist_ctx *heist, heist_trial *trial)
{
    sources *state = trial->state;
    for (int access = 0; access < SOURCE_ACCESS_COUNT; access++)
        atomic_store(&state->found[access], 0);
    heist_parallel_for(heist, 0, trial->size, trial->threshold, check_segment, trial);
}

static void finish(heist_trial *trial)
{
    sources *state = trial->state;
    give_answer(trial, state->found[SOURCE_WRITABLE], state->found[SOURCE_READ_ONLY],
                state->found[SOURCE_DENIED]);
    heist_metric(trial, "items_per_second", (double)trial->size / heist_trial_seconds(trial));
}

static void expect(heist_trial *trial)
{
    int64_t digits[10] = {0};
    stream values = stream_at(heist_param_integer(trial, "seed"), 0);
    for (int64_t id = 0; id < trial->size; id++)
        digits[stream_next(&values) % 10]++;
    give_answer(trial, trial->size - digits[0] - digits[1], digits[1], digits[0]);
}

static void teardown(heist_trial *trial)
{
    sources *state = trial->state;
    if (!state)
        return;
    source_server_stop(&state->server);
    heist_queue_destroy(state->in_flight);
    free(state);
}

static const heist_param params[] = {
    {"delay", HEIST_PARAM_DURATION, "1ms", "how long the server takes to answer", 0, 3600, NULL},
    {"connections", HEIST_PARAM_INTEGER, "4000", "the most that are open at once", 1, 25000, NULL},
    STREAM_SEED_PARAM,
    {0},
};

const heist_workload source_check_workload = {
    .version = HEIST_WORKLOAD_VERSION,
    .name = "source-check",
    .summary = "Check data sources over TCP, by id segment, against a loopback server",
    .size = 1000,
    .max_size = 1000000000,
    .threshold = 10,
    .params = params,
    .traits = HEIST_ONLY_WAITS,
    .setup = setup,
    .run = run,
    .finish = finish,
    .expect = expect,
    .teardown = teardown,
};
