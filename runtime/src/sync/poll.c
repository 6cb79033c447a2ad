#include "sync/poll.h"

#include "os/cpu.h"
#include "park/waitlist.h"

#include <heist/sleep.h>

static void relax(unsigned turns)
{
    while (turns--)
        heist_cpu_relax();
}

bool heist_poll_pause(heist_poll *poll)
{
    if (poll->round++ >= 16)
        return false;
    if (heist_may_spin())
        relax(poll->roomy ? 64 : 1);
    else
        heist_yield();
    return true;
}

void heist_back_off(unsigned *losses)
{
    relax(16U << *losses);
    if (*losses < 4)
        ++*losses;
}
