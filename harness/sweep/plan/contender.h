/* What the `scheduler` column names: `plain`, one of our schedulers, a peer, or a command. */
#ifndef HARNESS_SWEEP_CONTENDER_H
#define HARNESS_SWEEP_CONTENDER_H

#include "sweep/plan/experiment.h"
#include "sweep/plan/subject.h"
#include "sweep/plan/template.h"
#include "workloads/peers/peers.h"

#define PLAIN_NAME "plain"
#define PLAIN_SUMMARY "the same algorithm in ordinary C, with no runtime"

typedef enum contender_kind {
    CONTENDER_PLAIN,
    CONTENDER_POOL,
    CONTENDER_PEER,
    CONTENDER_COMMAND,
} contender_kind;

typedef struct contender {
    contender_kind kind;
    char *name;
    heist_scheduler scheduler; /* CONTENDER_POOL */
    const peer *peer;          /* CONTENDER_PEER */
    command_template *command; /* CONTENDER_COMMAND, as are the next two */
    char *scheduler_word;      /* for {scheduler}, or NULL */
    const setting *given;      /* valid while the plan is made */
} contender;

void contender_free(contender *self);

/* Who runs `work` in this experiment, in an array that owns them. With no --scheduler: `stealing`,
 * or if `wide`, `plain` and every scheduler that suits it. */
GPtrArray *contenders_choose(const experiment *asked, const subject *work, bool wide,
                             GError **error);

/* Whether the thread count, or the threshold, can make a difference to it. */
bool contender_takes_threads(const contender *self);
bool contender_takes_threshold(const contender *self);

/* Whether any command among them has this placeholder. */
bool contenders_use(const GPtrArray *contenders, const char *placeholder);

/* Whether a contender or a workload can be stored under this name. `origin` starts the message. */
bool name_check(const char *origin, const char *name, GError **error);

#endif
