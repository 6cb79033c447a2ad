/* The heist command: finds the subcommand and runs it. */
#include "cli/commands.h"
#include "sweep/process/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const cli_command *const commands[] = {
    &list_command,    &run_command,     &sweep_command, &report_command,
    &compare_command, &profile_command, &tune_command,  NULL,
};

static void print_overview(FILE *out)
{
    fputs("heist measures parallel schedulers: which one, how many threads, what threshold.\n\n"
          "Usage: heist COMMAND [ARGUMENTS]\n\nCommands:\n",
          out);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(out, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'heist COMMAND --help' has a command's options; 'heist --version' the version.\n\n"
          "Examples:\n"
          "  heist list\n"
          "  heist run fib --scheduler plain,stealing --threads 1,max\n"
          "  heist sweep range-sum --threshold '1k..1M*10' --out results/sum\n",
          out);
}

static exit_code refuse_unknown(const char *name)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const cli_command *const *command = commands; *command; command++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*command)->name);
    return cli_fail(EXIT_BAD_INPUT, "unknown command '%s'; the commands are %s", name, names->str);
}

static exit_code dispatch(int argc, const char **argv)
{
    if (argc == 0) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[0])) {
        if (argc == 1 || argv[1][0] == '-') {
            print_overview(stdout);
            return EXIT_FINE;
        }
        argv[0] = argv[1];
        argv[1] = "--help";
    } else if (g_str_equal(argv[0], "--version")) {
        puts("heist " HEIST_VERSION);
        return EXIT_FINE;
    }
    for (const cli_command *const *command = commands; *command; command++)
        if (g_str_equal(argv[0], (*command)->name))
            return (*command)->main(argc, argv);
    return refuse_unknown(argv[0]);
}

/* Otherwise the next file opened would take a closed stream's place, and get its output. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    /* A closed pipe or a file-size limit is then an error to report, not a sudden end. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    exit_code code = dispatch(argc - 1, (const char **)argv + 1);
    int write_failure = cli_flush();
    if (launcher_interruption()) {
        /* Ending by the signal tells a calling script to stop too. */
        signal(launcher_interruption(), SIG_DFL);
        raise(launcher_interruption());
    }
    if (!write_failure)
        return (int)code;
    if (write_failure != EPIPE) /* a reader that has seen enough, such as head, needs no message */
        cli_fail(EXIT_RUN_FAILED, "cannot write to standard output: %s", g_strerror(write_failure));
    return (int)MAX(code, EXIT_RUN_FAILED);
}
