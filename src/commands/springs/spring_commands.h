/* The commands for spring bones and their colliders. */
#ifndef PT_COMMANDS_SPRINGS_SPRING_COMMANDS_H
#define PT_COMMANDS_SPRINGS_SPRING_COMMANDS_H

#include "commands/command.h"

extern const pt_command pt_spring_commands[];
extern const pt_command pt_collider_commands[];
extern const pt_command pt_print_spring_commands[];

#endif
