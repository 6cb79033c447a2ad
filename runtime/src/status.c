#include <heist/base.h>

const char *heist_status_text(heist_status status)
{
    switch (status) {
    case HEIST_OK:
        return "no error";
    case HEIST_EMPTY:
        return "nothing to take";
    case HEIST_FULL:
        return "no room";
    case HEIST_BUSY:
        return "not ready";
    case HEIST_TOO_LATE:
        return "already begun or taken";
    case HEIST_CLOSED:
        return "closed";
    case HEIST_TIMED_OUT:
        return "the deadline passed";
    case HEIST_CANCELLED:
        return "cancelled";
    case HEIST_INVALID:
        return "an argument is out of range";
    case HEIST_NO_MEMORY:
        return "out of memory";
    case HEIST_NO_STACK:
        return "the kernel refused another guarded stack (see ulimit -v; before Linux 6.13 each "
               "stack also takes two of vm.max_map_count)";
    case HEIST_NO_THREAD:
        return "the kernel refused another thread (see ulimit -u and -v, kernel.pid_max, "
               "kernel.threads-max and vm.max_map_count)";
    case HEIST_DEADLOCK:
        return "the caller would wait for itself";
    case HEIST_WRONG_PROCESS:
        return "the pool was made before fork() and has no threads here";
    case HEIST_SYSTEM:
        return "a system call failed";
    }
    return "unknown status";
}
