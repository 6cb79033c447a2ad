#include "cli/command.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>

int cli_flush(void)
{
    static int first_failure;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !first_failure)
        first_failure = errno ? errno : EIO;
    return first_failure;
}

static void G_GNUC_PRINTF(1, 0) print_message(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    cli_flush(); /* keeps the order when both streams go to one file */
    fprintf(stderr, "heist: %s\n", message);
}

exit_code cli_fail(exit_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return code;
}

exit_code cli_error(const GError *error)
{
    return cli_fail(error_exit_code(error), "%s", error->message);
}

exit_code cli_misuse(const cli_command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Usage: heist %s %s\n'heist %s --help' has the options and examples.\n",
            command->name, command->usage, command->name);
    return EXIT_BAD_INPUT;
}

static void print_help(const cli_command *command, poptContext context)
{
    g_autofree char *usage =
        g_strdup_printf("heist %s %s\n\n%c%s.\n", command->name, command->usage,
                        g_ascii_toupper(command->summary[0]), command->summary + 1);
    poptSetOtherOptionHelp(context, usage);
    poptPrintHelp(context, stdout, 0);
    printf("\n%s", command->details);
}

GStrv cli_parse(const cli_command *command, int argc, const char **argv,
                const struct poptOption *options, exit_code *code)
{
    int wants_help = 0;
    const struct poptOption help[] = {
        {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this help", NULL}, POPT_TABLEEND};
    const struct poptOption all[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)options, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)help, 0, NULL, NULL},
        POPT_TABLEEND};
    /* KEEP_FIRST leaves the program's name out of the usage line, which is ours to write. */
    poptContext context = poptGetContext("heist", argc - 1, argv + 1, all, POPT_CONTEXT_KEEP_FIRST);

    GStrv operands = NULL;
    int outcome = poptGetNextOpt(context);
    if (outcome < -1) {
        *code = cli_misuse(command, "%s: %s", poptBadOption(context, POPT_BADOPTION_NOALIAS),
                           poptStrerror(outcome));
    } else if (wants_help) {
        print_help(command, context);
        *code = EXIT_FINE;
    } else {
        const char **rest = poptGetArgs(context);
        operands = rest ? g_strdupv((char **)rest) : g_new0(char *, 1);
    }
    poptFreeContext(context);
    return operands;
}
