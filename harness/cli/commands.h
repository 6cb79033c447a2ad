/* The commands, each defined in the file of its name. */
#ifndef HEIST_CLI_COMMANDS_H
#define HEIST_CLI_COMMANDS_H

#include "cli/command.h"

extern const cli_command list_command;
extern const cli_command run_command;
extern const cli_command sweep_command;
extern const cli_command report_command;
extern const cli_command compare_command;
extern const cli_command profile_command;
extern const cli_command tune_command;
#endif
