#include "sweep/process/reaper.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static pid_t reap_one(int flags, int *status, child_outcome *outcome)
{
    struct rusage used;
    pid_t pid = wait4(-1, status, flags, &used);
    if (pid > 0) {
        outcome->cpu_seconds += seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
        outcome->peak_rss_bytes = MAX(outcome->peak_rss_bytes, (int64_t)used.ru_maxrss * 1024);
    }
    return pid;
}

bool reap_ended(pid_t leader, child_outcome *outcome)
{
    int status = 0;
    for (pid_t pid; (pid = reap_one(WNOHANG, &status, outcome)) > 0;) {
        if (pid != leader)
            continue;
        outcome->ending = WIFEXITED(status) ? CHILD_EXITED : CHILD_SIGNALLED;
        outcome->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        return true;
    }
    return false;
}

/* /proc/PID/stat reads "PID (NAME) STATE PARENT ...", and a name may hold anything. */
static pid_t parent_of(const char *pid)
{
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *stat = NULL;
    if (!g_file_get_contents(path, &stat, NULL, NULL))
        return 0;
    const char *after_name = strrchr(stat, ')');
    if (!after_name || strlen(after_name) < strlen(") S "))
        return 0;
    return (pid_t)g_ascii_strtoll(after_name + strlen(") S "), NULL, 10);
}

/* False if there is none that we may kill, such as a program that runs as another user. */
static bool kill_children(void)
{
    bool killed = false;
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));)
        if (g_ascii_isdigit(name[0]) && parent_of(name) == getpid())
            killed |= kill((pid_t)g_ascii_strtoll(name, NULL, 10), SIGKILL) == 0;
    return killed;
}

void reap_all(pid_t leader, child_outcome *outcome)
{
    int status = 0;
    for (pid_t pid; (pid = reap_one(WNOHANG, &status, outcome)) >= 0;) {
        if (pid > 0)
            continue;
        kill(-leader, SIGKILL);
        if (!kill_children())
            return;
        reap_one(0, &status, outcome);
    }
}
