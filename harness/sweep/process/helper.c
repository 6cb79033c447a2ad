#include "sweep/process/helper.h"

#include "sweep/process/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    HARNESS,
    SIGNALS,
    STDOUT,
    STDERR,
    WATCHED
};

typedef struct watch {
    const helper *helper;
    struct pollfd fds[WATCHED];
    pid_t child;
    bool quitting;
} watch;

static _Noreturn void child_main(const watch *self, pid_t parent, int out, int err)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    for (int i = 0; i < WATCHED; i++)
        close(self->fds[i].fd);

    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);

    mailbox *box = self->helper->box;
    GVariant *argument = mailbox_take(box);
    box->started = heist_now();
    GVariant *reply = box->function(argument, self->helper->topology);
    if (reply)
        mailbox_put(box, reply);
    fflush(stdout);
    _exit(0);
}

/* Reads one buffer of a child's stream. False if there is nothing more for now. */
static bool drain(watch *self, int stream)
{
    static char bytes[65536];
    struct pollfd *source = &self->fds[stream];
    ssize_t count = source->fd < 0 ? -1 : read(source->fd, bytes, sizeof bytes);
    if (count == 0) {
        close(source->fd);
        source->fd = -1;
    }
    if (count <= 0)
        return false;
    (stream == STDOUT ? capture_stdout : capture_stderr)(&self->helper->box->output, bytes,
                                                         (size_t)count);
    if (self->helper->show_output)
        fwrite(bytes, 1, (size_t)count, stderr);
    return true;
}

/* Any signal but SIGCHLD asks the helper to end. */
static void take_signal(watch *self)
{
    struct signalfd_siginfo received;
    if (self->fds[SIGNALS].revents &&
        read(self->fds[SIGNALS].fd, &received, sizeof received) == sizeof received)
        self->quitting |= received.ssi_signo != SIGCHLD;
}

/* Returns when the child has ended, its time is up, or the helper must quit. */
static void wait_for_child(watch *self, double timeout, child_outcome *outcome)
{
    heist_time deadline = heist_after((heist_time)(timeout * (double)HEIST_SECOND));
    for (heist_time left; !self->quitting && (left = deadline - heist_now()) > 0;) {
        struct timespec limit = {left / HEIST_SECOND, left % HEIST_SECOND};
        if (ppoll(self->fds, WATCHED, &limit, NULL) <= 0)
            continue;
        self->quitting = self->fds[HARNESS].revents != 0;
        take_signal(self);
        if (self->fds[SIGNALS].revents && reap_ended(self->child, outcome))
            return;
        for (int stream = STDOUT; stream <= STDERR; stream++)
            if (self->fds[stream].revents)
                drain(self, stream);
    }
}

/* Returns the child's end of a new pipe, or -1. */
static int open_stream(watch *self, int stream)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    self->fds[stream].fd = ends[0];
    return ends[1];
}

static int start_child(watch *self)
{
    int out = open_stream(self, STDOUT), err = open_stream(self, STDERR);
    pid_t parent = getpid();
    self->child = out < 0 || err < 0 ? -1 : fork();
    if (self->child == 0)
        child_main(self, parent, out, err);
    int failure = self->child < 0 ? errno : 0;
    close(out);
    close(err);
    return failure;
}

static void close_streams(watch *self)
{
    /* A pipe holds at most 1 MiB; a writer that could not be killed must not keep us here. */
    const int most_reads = 32;
    for (int stream = STDOUT; stream <= STDERR; stream++) {
        for (int reads = 0; reads < most_reads && drain(self, stream); reads++)
            continue;
        close(self->fds[stream].fd);
        self->fds[stream].fd = -1;
    }
}

static void serve(watch *self)
{
    mailbox *box = self->helper->box;
    child_outcome outcome = {.ending = CHILD_TIMED_OUT};
    double timeout = box->timeout;
    capture_start(&box->output);
    box->started = heist_now();
    int failure = start_child(self);
    if (!failure) {
        wait_for_child(self, timeout, &outcome);
        outcome.seconds = (double)(heist_now() - box->started) / (double)HEIST_SECOND;
        reap_all(self->child, &outcome);
    }
    close_streams(self);
    capture_end(&box->output);
    box->launch_errno = failure;
    box->outcome = outcome;
}

/* A session of its own keeps the helper out of reach of signals to the harness's process group,
 * so that it lives to clean up. Returns the descriptor of its signals. */
static int detach(bool keep_stderr)
{
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "heist-runner");
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= (keep_stderr ? STDOUT_FILENO : STDERR_FILENO); fd++)
        dup2(nothing, fd);
    if (nothing > STDERR_FILENO)
        close(nothing);

    sigset_t wanted;
    sigemptyset(&wanted);
    for (const int *number = (const int[]){SIGCHLD, SIGINT, SIGTERM, SIGHUP, 0}; *number; number++)
        sigaddset(&wanted, *number);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, there would be nothing to reap */
    return signalfd(-1, &wanted, SFD_NONBLOCK);
}

static bool next_request(watch *self)
{
    char byte = 0;
    while (!self->quitting) {
        if (poll(self->fds, WATCHED, -1) <= 0)
            continue;
        take_signal(self);
        if (self->fds[HARNESS].revents && !self->quitting)
            return read(self->fds[HARNESS].fd, &byte, 1) == 1;
    }
    return false;
}

void helper_main(const helper *self)
{
    int signals = detach(self->show_output);
    watch state = {
        .helper = self,
        .fds = {{self->socket, POLLIN, 0}, {signals, POLLIN, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}}};
    while (signals >= 0 && next_request(&state)) {
        serve(&state);
        if (state.quitting || write(self->socket, "", 1) != 1)
            break;
    }
    _exit(0);
}
