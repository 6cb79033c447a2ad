#include "sweep/process/launcher.h"

#include "base/number.h"
#include "sweep/process/helper.h"
#include "sweep/process/reaper.h"

#include <errno.h>
#include <heist/pool.h>
#include <hwloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_TRIES = 5
};

static const int stop_signals[] = {SIGINT, SIGTERM};

struct launcher {
    mailbox *box;
    int socket;
    pid_t helper;
    unsigned usable_cores;
    bool in_job;
    double cpu_seconds;
    GVariant *reply;
    struct sigaction old_actions[G_N_ELEMENTS(stop_signals)];
};

static volatile sig_atomic_t interruption, socket_to_shut, continued;

/* The helper sees the end of its input, ends the run and exits, which wakes launcher_call. */
static void interrupt(int number)
{
    int saved = errno;
    interruption = number;
    shutdown(socket_to_shut, SHUT_WR);
    errno = saved;
}

static void catch_stop_signals(launcher *self)
{
    socket_to_shut = self->socket;
    /* A second Ctrl-C is not caught. */
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &action, &self->old_actions[i]);
}

static bool fork_helper(launcher *self, helper *setup)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* should the helper be killed, its orphans come here */
    fflush(stdout);
    self->helper = fork();
    if (self->helper == 0) {
        close(ends[0]);
        setup->socket = ends[1];
        helper_main(setup);
    }
    close(ends[1]);
    self->socket = ends[0];
    return self->helper > 0;
}

launcher *launcher_start(bool show_output, GError **error)
{
    helper setup = {.show_output = show_output};
    heist_status status = heist_topology_load(&setup.topology);
    if (status != HEIST_OK) {
        fail_run(error, "cannot read the machine's topology: %s", heist_status_text(status));
        return NULL;
    }
    g_autoptr(launcher) self = g_new(launcher, 1);
    setup.box =
        mmap(NULL, sizeof *setup.box, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *self = (launcher){
        .box = setup.box, .socket = -1, .usable_cores = heist_usable_cores(setup.topology)};
    bool started = setup.box != MAP_FAILED && fork_helper(self, &setup);
    if (!started)
        fail_run(error, "cannot start the process that makes runs: %s", g_strerror(errno));
    hwloc_topology_destroy(setup.topology);
    catch_stop_signals(self);
    return started ? g_steal_pointer(&self) : NULL;
}

void launcher_stop(launcher *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &self->old_actions[i], NULL);
    close(self->socket);
    int status = 0;
    if (self->helper > 0 && waitpid(self->helper, &status, 0) > 0 && WIFSIGNALED(status))
        reap_all(self->helper, &(child_outcome){0});
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    if (self->box != MAP_FAILED)
        munmap(self->box, sizeof *self->box);
    g_clear_pointer(&self->reply, g_variant_unref);
    g_free(self);
}

/* The wait is a poll because ThreadSanitizer holds signal handlers back during a read. */
static bool ask_helper(const launcher *self)
{
    char byte = 0;
    if (send(self->socket, &byte, 1, MSG_NOSIGNAL) != 1)
        return false;
    struct pollfd answer = {self->socket, POLLIN, 0};
    while (poll(&answer, 1, -1) < 0 && errno == EINTR)
        continue;
    return read(self->socket, &byte, 1) == 1;
}

/* A job's processes are signalled one after another, so the child may go a moment before us. */
static bool job_is_ending(const launcher *self)
{
    const child_outcome *outcome = &self->box->outcome;
    int number = outcome->ending == CHILD_SIGNALLED ? outcome->code : outcome->code - 128;
    bool killed = outcome->ending != CHILD_TIMED_OUT && (number == SIGTERM || number == SIGKILL);
    for (int waits = 0; killed && !interruption && waits < 100; waits++)
        g_usleep(10000);
    return interruption != 0;
}

static bool call_once(launcher *self, child_function *function, GVariant *argument, double timeout,
                      GError **error)
{
    mailbox *box = self->box;
    if (!mailbox_put(box, argument))
        return fail_input(error, "a run's settings take more than %d bytes", MAILBOX_BYTES);
    box->function = function;
    box->timeout = timeout;

    continued = 0;
    return (ask_helper(self) && !(self->in_job && job_is_ending(self))) ||
           fail_run(error, interruption ? "interrupted" : "the process that makes runs was killed");
}

bool launcher_call(launcher *self, child_function *function, GVariant *argument, double timeout,
                   child_outcome *outcome, GError **error)
{
    mailbox *box = self->box;
    g_clear_pointer(&self->reply, g_variant_unref);
    g_autoptr(GVariant) held = g_variant_ref_sink(argument);
    /* The clock runs on while a job is suspended, so that run's time would be wrong. */
    for (int tries = 0; tries == 0 || continued; tries++) {
        if (tries == MOST_TRIES)
            return fail_run(error, "the job was suspended during each of %d tries of one run",
                            tries);
        if (!call_once(self, function, held, timeout, error))
            return false;
    }
    if (box->launch_errno)
        return fail_run(error, "cannot start a run: %s", g_strerror(box->launch_errno));

    *outcome = box->outcome;
    self->cpu_seconds += outcome->cpu_seconds;
    if (outcome->ending == CHILD_EXITED && outcome->code == 0)
        self->reply = mailbox_take(box);
    outcome->reply = self->reply;
    outcome->result_line = box->output.result_line;
    outcome->complaint = box->output.tail;
    return true;
}

static void note_continuing(int number G_GNUC_UNUSED)
{
    continued = 1;
}

void launcher_enter_job(launcher *self, unsigned cpus)
{
    self->usable_cores = MIN(self->usable_cores, cpus);
    self->in_job = true;
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_continuing, .sa_flags = SA_RESTART},
              NULL);
}

unsigned launcher_usable_cores(const launcher *self)
{
    return self->usable_cores;
}

double launcher_cpu_seconds(const launcher *self)
{
    return self->cpu_seconds;
}

int launcher_interruption(void)
{
    return interruption;
}

run_status child_fault(const child_outcome *outcome, double timeout, char **message)
{
    GString *text = g_string_new(NULL);
    run_status status = RUN_FAILED;
    if (outcome->ending == CHILD_TIMED_OUT) {
        status = RUN_TIMEOUT;
        g_string_printf(text, "stopped at the time-out of %s", number_seconds(timeout).text);
    } else if (outcome->ending == CHILD_SIGNALLED) {
        status = RUN_CRASHED;
        g_string_printf(text, "ended by signal %d (%s)", outcome->code, g_strsignal(outcome->code));
    } else {
        g_string_printf(text, "exited with code %d%s", outcome->code,
                        outcome->code ? "" : " before it had a result");
    }
    if (outcome->complaint[0]) {
        g_autofree char *complaint = g_utf8_make_valid(outcome->complaint, -1);
        g_string_append_printf(text, ": %s", complaint);
    }
    *message = g_string_free(text, FALSE);
    return status;
}
