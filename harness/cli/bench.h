/* What the commands that measure share: their options, and the way from those to a checked plan. */
#ifndef HEIST_CLI_BENCH_H
#define HEIST_CLI_BENCH_H

#include "cli/command.h"
#include "sweep/plan/plan.h"
#include "sweep/recorder.h"

/* For a command's `details`. */
#define BENCH_HELP                                                                           \
    "A WORKLOAD is a name from 'heist list', a C or C++ source file, or a .so file.\n"       \
    "A LIST is 1,2,4 or 1..8 or 0..100+10 or 1..1M*10. Numbers may be 10k or 1e9, and max\n" \
    "is the usable core count. Options override a sweep file's settings.\n"

typedef struct bench_usage {
    const cli_command *command;
    plan_defaults defaults;
    unsigned without;             /* options that the command lacks: 1U << OPTION_... */
    const struct poptOption *own; /* options that it adds, or NULL */
} bench_usage;

typedef struct bench {
    launcher *processes;
    GPtrArray *experiments;
    plan *plan;
    bool show_output;
} bench;

/* Parses the arguments, makes the plan and checks it. NULL if the command has nothing more to do,
 * with `*code` set: after --help or --dry-run, or after a fault, which it has printed. */
bench *bench_open(const bench_usage *usage, int argc, const char **argv, exit_code *code);
void bench_free(bench *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bench, bench_free)

/* The two halves of bench_open, for a command that reads its operands in a way of its own. */
typedef struct bench_request {
    GStrv operands;
    experiment *options;
    int dry_run, show_output;
    unsigned job_cpus; /* inside a batch job: see launcher_enter_job. Otherwise 0. */
} bench_request;

typedef bool bench_gather(const bench_request *given, GPtrArray *experiments, GError **error);

bool bench_parse(const bench_usage *usage, int argc, const char **argv, bench_request *request,
                 exit_code *code);
bench *bench_start(const bench_request *given, bench_gather *collect, plan_defaults defaults,
                   exit_code *code);
void bench_request_clear(bench_request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench_request, bench_request_clear)

/* Runs the plan's rounds, and then stops the processes. */
bool bench_measure(bench *self, recorder *rows, GError **error);

void bench_print_results(const result_set *rows);

/* Says how many of the plan's runs failed, and whether any that must agree do not. Returns the exit
 * code for that. */
exit_code bench_verdict(const bench *self, const recorder *rows);
exit_code bench_verdict_on(size_t failed, const char *conflict); /* `conflict` may be NULL */

#endif
