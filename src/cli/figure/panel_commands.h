/* The commands that may run once for each panel of a figure. */
#ifndef PT_CLI_FIGURE_PANEL_COMMANDS_H
#define PT_CLI_FIGURE_PANEL_COMMANDS_H

#include "commands/command.h"

/* The built-in commands, but those that write files fail, since only the last panel's file would be left. */
pt_command_table pt_panel_commands(void);

#endif
