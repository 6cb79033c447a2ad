/* Sockets and pipes, from threads, tasks and fibers. */
#include "conformance.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>

enum {
    CLIENTS = 12,
    FLOOD = 1 << 20
};

typedef struct server {
    int listener;
    struct sockaddr_in address;
} server;

static server bound_to_loopback(void)
{
    server made = {socket(AF_INET, SOCK_STREAM, 0),
                   {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof made.address;
    REQUIRE(bind(made.listener, (struct sockaddr *)&made.address, size) == 0);
    REQUIRE(getsockname(made.listener, (struct sockaddr *)&made.address, &size) == 0);
    return made;
}

static heist_status connect_to(int fd, const server *to)
{
    return heist_connect(fd, (const struct sockaddr *)&to->address, sizeof to->address,
                         HEIST_NEVER);
}

static int64_t echo_once(heist_ctx *heist, void *arg)
{
    (void)heist;
    int fd;
    REQUIRE_OK(heist_accept(((server *)arg)->listener, &fd, HEIST_NEVER));
    char text[16];
    for (size_t size = 1; size;) {
        REQUIRE_OK(heist_read(fd, text, sizeof text, &size, HEIST_NEVER));
        REQUIRE_OK(heist_write(fd, text, size, NULL, HEIST_NEVER));
    }
    return close(fd);
}

static int64_t call_server(heist_ctx *heist, void *arg)
{
    (void)heist;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE_OK(connect_to(fd, arg));
    for (char sent = 0; sent < 5; sent++) {
        char received = (char)-1;
        size_t size;
        REQUIRE_OK(heist_write(fd, &sent, 1, NULL, HEIST_NEVER));
        REQUIRE_OK(heist_read(fd, &received, 1, &size, HEIST_NEVER));
        REQUIRE(size == 1 && received == sent);
    }
    return close(fd);
}

static void activities_tasks_and_threads_talk_over_tcp(heist_pool *pool)
{
    server echo = bound_to_loopback();
    REQUIRE(listen(echo.listener, CLIENTS) == 0);
    for (int i = 0; i < CLIENTS; i++)
        REQUIRE_OK(
            heist_start(pool, echo_once, &echo, &(heist_start_options){.compact = i % 2}, NULL));
    for (int i = 1; i < CLIENTS; i++)
        REQUIRE_OK(i % 2 ? heist_submit(pool, call_server, &echo, NULL)
                         : heist_start(pool, call_server, &echo, NULL, NULL));
    REQUIRE(call_server(NULL, &echo) == 0);
    REQUIRE_OK(heist_pool_shutdown(pool, HEIST_DRAIN, HEIST_NEVER));
    close(echo.listener);
}

static int64_t call_nobody(heist_ctx *heist, void *arg)
{
    (void)heist;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(connect_to(fd, arg) == HEIST_SYSTEM);
    int error = errno;
    close(fd);
    return error;
}

static void a_refused_connection_sets_errno(heist_pool *pool)
{
    server deaf = bound_to_loopback();
    REQUIRE(invoked(pool, call_nobody, &deaf) == ECONNREFUSED);
    close(deaf.listener);
}

static int64_t flood(heist_ctx *heist, void *arg)
{
    (void)heist;
    static const char zeros[FLOOD];
    size_t done = 0;
    REQUIRE_OK(heist_write(*(int *)arg, zeros, FLOOD, &done, HEIST_NEVER));
    return (int64_t)done;
}

static int64_t drain(heist_ctx *heist, void *arg)
{
    (void)heist;
    char block[8192];
    size_t total = 0;
    for (size_t size = 1; size && total < FLOOD; total += size)
        REQUIRE_OK(heist_read(*(int *)arg, block, sizeof block, &size, HEIST_NEVER));
    return (int64_t)total;
}

static void a_write_larger_than_a_pipe_waits_for_its_reader(heist_pool *pool)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    heist_future *writer = started(pool, flood, &ends[1], false);
    REQUIRE(invoked(pool, drain, &ends[0]) == FLOOD && result_of(writer) == FLOOD);
    close(ends[1]);
    REQUIRE(invoked(pool, drain, &ends[0]) == 0);
    close(ends[0]);
}

static void one_socket_has_a_reader_and_a_writer_waiting_at_once(heist_pool *pool)
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    heist_future *futures[4];
    for (int i = 0; i < 4; i++)
        futures[i] = started(pool, i % 2 ? flood : drain, &ends[i / 2], false);
    for (int i = 0; i < 4; i++)
        REQUIRE(result_of(futures[i]) == FLOOD);
    close(ends[0]);
    REQUIRE(heist_write(ends[1], "x", 1, NULL, HEIST_NEVER) == HEIST_SYSTEM && errno == EPIPE);
    close(ends[1]);
}

static int64_t wait_briefly(heist_ctx *heist, void *arg)
{
    (void)heist;
    heist_time deadline = heist_after(HEIST_MILLISECOND);
    heist_status status = heist_wait_readable(*(int *)arg, deadline);
    REQUIRE(status != HEIST_TIMED_OUT || heist_now() >= deadline);
    return status;
}

static void a_wait_ends_at_its_deadline_unless_the_descriptor_is_ready(heist_pool *pool)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    REQUIRE(invoked(pool, wait_briefly, &ends[0]) == HEIST_TIMED_OUT);
    REQUIRE(write(ends[1], "x", 1) == 1);
    REQUIRE_OK(heist_wait_readable(ends[0], 0));
    int file = open("/dev/zero", O_RDONLY); /* epoll refuses it */
    REQUIRE(invoked(pool, wait_briefly, &file) == HEIST_OK);
    close(file);
    close(ends[0]);
    close(ends[1]);
    REQUIRE(invoked(pool, wait_briefly, &(int){999}) == HEIST_CLOSED);
    REQUIRE(invoked(pool, wait_briefly, &(int){INT32_MAX}) == HEIST_CLOSED); /* at no cost */
}

static int64_t wait_for_ever(heist_ctx *heist, void *arg)
{
    (void)heist;
    return heist_wait_readable(*(int *)arg, HEIST_NEVER);
}

/* Until the one worker has run out of work, or is held by the wait. */
static heist_future *waiting_on(heist_pool *pool, int *fd)
{
    heist_future *waiter = submitted(pool, wait_for_ever, fd);
    while (!counters_of(pool).blocked && !counters_of(pool).fiber_switches)
        usleep(1000);
    for (heist_counters before = counters_of(pool);; before = counters_of(pool)) {
        usleep(50000);
        if (counters_of(pool).busy == before.busy)
            return waiter;
    }
}

static void closing_a_descriptor_ends_the_wait_even_if_its_number_is_reused(void **state)
{
    (void)state;
    if (HEIST_TSAN)
        skip(); /* it reports any close that races with a use, which is the very case */
    for (int variant = 0; variant < 4; variant++) {
        heist_pool *pool = open_pool(variant % 2 ? HEIST_FIBERS : HEIST_STEALING, 1);
        int ends[2], other[2];
        REQUIRE(pipe(ends) == 0 && pipe(other) == 0);
        heist_future *waiter = waiting_on(pool, &ends[0]);
        REQUIRE(variant / 2 ? dup2(other[0], ends[0]) == ends[0] : close(ends[0]) == 0);
        assert_int_equal(result_of(waiter), HEIST_CLOSED);
        REQUIRE_OK(heist_pool_destroy(pool));
        for (int i = variant / 2 ? 0 : 1; i < 4; i++)
            close(i < 2 ? ends[i] : other[i - 2]);
    }
}

static void cancelling_the_pool_ends_the_wait(void **state)
{
    (void)state;
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    for (int fibers = 0; fibers < 2; fibers++) {
        heist_pool *pool = open_pool(fibers ? HEIST_FIBERS : HEIST_STEALING, 1);
        heist_future *waiter = waiting_on(pool, &ends[0]);
        REQUIRE_OK(heist_pool_shutdown(pool, HEIST_CANCEL, HEIST_NEVER));
        assert_int_equal(result_of(waiter), HEIST_CANCELLED);
        REQUIRE_OK(heist_pool_destroy(pool));
    }
    close(ends[0]);
    close(ends[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROMISE(activities_tasks_and_threads_talk_over_tcp),
        PROMISE(a_refused_connection_sets_errno),
        PROMISE(a_write_larger_than_a_pipe_waits_for_its_reader),
        PROMISE(one_socket_has_a_reader_and_a_writer_waiting_at_once),
        PROMISE(a_wait_ends_at_its_deadline_unless_the_descriptor_is_ready),
        cmocka_unit_test(closing_a_descriptor_ends_the_wait_even_if_its_number_is_reused),
        cmocka_unit_test(cancelling_the_pool_ends_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
