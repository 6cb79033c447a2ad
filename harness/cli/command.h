/* What all commands share: their description, option parsing, messages and exit codes. */
#ifndef HEIST_CLI_COMMAND_H
#define HEIST_CLI_COMMAND_H

#include "base/error.h"

#include <popt.h>

/* A command is one file that defines one of these, and one row in main.c. */
typedef struct cli_command {
    const char *name;
    const char *summary; /* one line, for `heist --help` */
    const char *usage;   /* what follows "heist NAME" */
    const char *details; /* whole lines that follow the options, ending with examples */
    /* argv[0] is the command's name. */
    exit_code (*main)(int argc, const char **argv);
} cli_command;

/* Parses the options into the variables that `options` points at, and returns the other
 * arguments. Strings that popt stores are the caller's to free. Returns NULL if the command has
 * nothing more to do, with `*code` set: after --help, or after a mistake, which it has printed. */
GStrv cli_parse(const cli_command *command, int argc, const char **argv,
                const struct poptOption *options, exit_code *code);

/* Flushes stdout. Returns the errno of the first write to it that failed, or 0. */
int cli_flush(void);

/* Prints "heist: MESSAGE" on stderr, and returns `code`. */
exit_code cli_fail(exit_code code, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the error likewise, and returns the exit code that it leads to. */
exit_code cli_error(const GError *error);

/* Prints the message and the command's usage line on stderr, and returns EXIT_BAD_INPUT. */
exit_code cli_misuse(const cli_command *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
