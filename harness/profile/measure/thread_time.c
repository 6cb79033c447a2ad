#include "profile/measure/thread_time.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

/* Another program's turn takes longer, so the kernel is not asked about a shorter stretch. */
#define SUSPECT_STRETCH (50 * HEIST_MICROSECOND)

static thread_times read_times(int file)
{
    char text[96] = "", *rest = NULL;
    if (pread(file, text, sizeof text - 1, 0) <= 0)
        return (thread_times){0};
    heist_time running = g_ascii_strtoll(text, &rest, 10);
    return (thread_times){running, g_ascii_strtoll(rest, NULL, 10)};
}

heist_time undisturbed_now(void)
{
    static _Thread_local struct {
        int file;
        heist_time last, ready, lost;
    } clock;
    heist_time now = heist_now();
    if (clock.last == 0)
        clock.file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    /* Asking takes time too, and may itself be interrupted: then it is asked again. */
    for (int tries = 0; tries < 3 && now - clock.last > SUSPECT_STRETCH; tries++) {
        heist_time ready = read_times(clock.file).ready, asked = heist_now();
        heist_time asking = asked - now > SUSPECT_STRETCH ? 0 : asked - now;
        clock.lost += CLAMP(ready - clock.ready + asking, 0, asked - clock.last);
        clock.ready = ready;
        clock.last = now;
        now = asked;
    }
    clock.last = now;
    return now - clock.lost;
}

thread_times thread_times_of(pid_t thread)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/schedstat", thread);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (thread_times){0};
    thread_times times = read_times(file);
    close(file);
    return times;
}
