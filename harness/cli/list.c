/* heist list: the workloads with their parameters, the schedulers and the peers. */
#include "base/number.h"
#include "cli/commands.h"
#include "sweep/plan/contender.h"
#include "sweep/plan/home.h"
#include "workloads/catalog.h"

#include <stdio.h>

#define ENTRY "  %-15s %s\n"
#define DETAIL "                    "

static const char *const scheduler_summaries[HEIST_SCHEDULER_COUNT] = {
    [HEIST_STEALING] = "a deque per worker; forks are recorded on demand (the default)",
    [HEIST_STEALING_EAGER] = "the same deques; every fork is recorded",
    [HEIST_SHARED] = "one queue for all workers: the classic thread pool",
    [HEIST_SERIAL] = "one worker; each fork is a call",
    [HEIST_FIBERS] = "stealing workers on which a task that waits is parked",
};

static void print_workload(const heist_workload *workload)
{
    printf(ENTRY, workload->name, workload->summary);
    if (workload->size || workload->threshold) {
        fputs(DETAIL, stdout);
        if (workload->size)
            printf("--size %s%s", number_setting(workload->size).text,
                   workload->threshold ? "  " : "");
        if (workload->threshold)
            printf("--threshold %s", number_setting(workload->threshold).text);
        putchar('\n');
    }
    for (const heist_param *param = workload->params; param && param->name; param++) {
        g_autofree char *preset = g_strjoin("=", param->name, param->preset, NULL);
        printf(DETAIL "--set %-16s %s", preset, param->help ? param->help : "");
        if (param->kind == HEIST_PARAM_CHOICE)
            printf(" (one of: %s)", param->choices);
        putchar('\n');
    }
}

static void print_peer(const peer *other)
{
    g_autofree char *program = home_peer_program(other->name);
    g_autofree char *workloads = g_strjoinv(" ", (char **)other->workloads);
    printf(ENTRY DETAIL "runs %s\n", other->name, other->summary, workloads);
    if (!program)
        printf(DETAIL "not installed: %s\n", other->how_to_get);
}

static void print_all(void)
{
    puts("Workloads, with their defaults:");
    for (const heist_workload *const *workload = catalog; *workload; workload++)
        print_workload(*workload);
    puts("\nSchedulers:");
    printf(ENTRY, PLAIN_NAME, PLAIN_SUMMARY);
    for (heist_scheduler scheduler = 0; scheduler < HEIST_SCHEDULER_COUNT; scheduler++)
        printf(ENTRY, heist_scheduler_name(scheduler), scheduler_summaries[scheduler]);
    puts("\nPeers, selected like schedulers:");
    for (const peer *other = peers; other->name; other++)
        print_peer(other);
}

static bool print_chosen(char **words, GError **error)
{
    const double timeout = 60;
    g_autoptr(launcher) processes = launcher_start(false, error);
    for (char **word = words; processes && *word; word++) {
        g_autoptr(subject) work = subject_open(*word, processes, timeout, error);
        if (!work)
            return false;
        print_workload(&work->declared);
    }
    return processes != NULL;
}

static exit_code list_main(int argc, const char **argv)
{
    exit_code code = EXIT_FINE;
    g_auto(GStrv) words =
        cli_parse(&list_command, argc, argv, (struct poptOption[]){POPT_TABLEEND}, &code);
    g_autoptr(GError) error = NULL;
    if (words && !words[0])
        print_all();
    else if (words && !print_chosen(words, &error))
        return cli_error(error);
    return code;
}

const cli_command list_command = {
    .name = "list",
    .summary = "show the workloads, their parameters, the schedulers and the peers",
    .usage = "[WORKLOAD...]",
    .details = "Examples:\n"
               "  heist list\n"
               "  heist list loop mine.c\n",
    .main = list_main,
};
