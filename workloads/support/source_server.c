#include "workloads/support/source_server.h"

#include "workloads/support/stream.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct connection {
    const source_server *server;
    int fd;
} connection;

static bool read_id(int fd, int64_t *id)
{
    size_t some = 1, done = 0;
    while (done < sizeof *id && some &&
           heist_read(fd, (char *)id + done, sizeof *id - done, &some, HEIST_NEVER) == HEIST_OK)
        done += some;
    return done == sizeof *id;
}

static int64_t answer(heist_ctx *heist, void *arg)
{
    (void)heist;
    connection client = *(connection *)arg;
    free(arg);
    int64_t id;
    if (read_id(client.fd, &id) && heist_sleep(client.server->delay) == HEIST_OK) {
        stream values = stream_at(client.server->seed, id);
        uint32_t digit = stream_next(&values) % 10;
        uint8_t access = digit < SOURCE_WRITABLE ? (uint8_t)digit : SOURCE_WRITABLE;
        heist_write(client.fd, &access, sizeof access, NULL, HEIST_NEVER);
    }
    close(client.fd);
    return 0;
}

static heist_status accept_one(const source_server *server)
{
    int fd;
    heist_status status = heist_accept(server->listener, &fd, HEIST_NEVER);
    if (status != HEIST_OK)
        return status;
    connection *client = malloc(sizeof *client);
    if (client)
        *client = (connection){server, fd};
    status = client ? heist_start(server->pool, answer, client, NULL, NULL) : HEIST_NO_MEMORY;
    if (status != HEIST_OK) {
        free(client);
        close(fd);
    }
    return status;
}

static int64_t accept_all(heist_ctx *heist, void *arg)
{
    const source_server *server = arg;
    heist_status status;
    do
        status = accept_one(server);
    while (status == HEIST_OK);
    if (!heist_cancelled(heist))
        heist_succeeded(server->trial, status, "accepting a connection");
    shutdown(server->listener, SHUT_RDWR); /* refuses the clients, who would wait otherwise */
    return 0;
}

static heist_status listen_on_loopback(source_server *server)
{
    server->address =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *address = (struct sockaddr *)&server->address;
    socklen_t length = sizeof server->address;
    server->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (server->listener < 0 || bind(server->listener, address, length) != 0 ||
        listen(server->listener, INT_MAX) != 0 ||
        getsockname(server->listener, address, &length) != 0)
        return HEIST_SYSTEM;
    return HEIST_OK;
}

void source_server_start(source_server *server, heist_trial *trial)
{
    *server = (source_server){.trial = trial,
                              .seed = heist_param_integer(trial, "seed"),
                              .delay = heist_param_duration(trial, "delay")};
    heist_pool_options options = {.scheduler = HEIST_FIBERS, .workers = 1};
    heist_status status = listen_on_loopback(server);
    if (status == HEIST_OK)
        status = heist_pool_create(&server->pool, &options);
    if (status == HEIST_OK)
        status = heist_start(server->pool, accept_all, server, NULL, NULL);
    heist_succeeded(trial, status, "starting the loopback server");
}

void source_server_stop(source_server *server)
{
    if (server->pool)
        heist_pool_shutdown(server->pool, HEIST_CANCEL, HEIST_NEVER);
    heist_pool_destroy(server->pool);
    if (server->listener >= 0)
        close(server->listener);
}
