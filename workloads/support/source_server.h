/* The data sources of `source-check`: a TCP server on a free loopback port, with a pool of its
 * own. A client sends a source's id, as 8 bytes in this machine's order. After the delay the
 * server answers with one byte, a source_access, and closes the connection. */
#ifndef HEIST_SUPPORT_SOURCE_SERVER_H
#define HEIST_SUPPORT_SOURCE_SERVER_H

#include "workloads/workload.h"

#include <netinet/in.h>

typedef enum source_access {
    SOURCE_DENIED,
    SOURCE_READ_ONLY,
    SOURCE_WRITABLE,
    SOURCE_ACCESS_COUNT
} source_access;

typedef struct source_server {
    heist_trial *trial;
    int64_t seed;
    heist_time delay;
    heist_pool *pool;
    int listener;
    struct sockaddr_in address;
} source_server;

/* Reads the parameters `seed` and `delay`. Its faults, now and later, fail the trial. */
void source_server_start(source_server *server, heist_trial *trial);

/* Also after a start that failed. */
void source_server_stop(source_server *server);

#endif
