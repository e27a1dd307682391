/* The motion path's commands: its window, printing it, and moving its keys. */
#ifndef PT_COMMANDS_VIEW_PATH_COMMANDS_H
#define PT_COMMANDS_VIEW_PATH_COMMANDS_H

#include "commands/command.h"

extern const pt_command pt_path_commands[];

#endif
