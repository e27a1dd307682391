/* The page behind '?': the main keys, then all keys as they are bound in the current mode, grouped as their
 * commands are; and its search. */
#ifndef PT_TUI_KEY_HELP_H
#define PT_TUI_KEY_HELP_H

#include "commands/command.h"

/* `help keys`. The context is the pt_poser. */
extern const pt_command pt_key_help_commands[];

#endif
