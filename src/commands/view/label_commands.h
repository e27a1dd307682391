/* The caption and the font of a document's pictures. */
#ifndef PT_COMMANDS_VIEW_LABEL_COMMANDS_H
#define PT_COMMANDS_VIEW_LABEL_COMMANDS_H

#include "commands/command.h"

extern const pt_command pt_label_commands[];

#endif
