/* The commands that choose what the viewport shows, and how. */
#ifndef PT_TUI_VIEWPORT_COMMANDS_H
#define PT_TUI_VIEWPORT_COMMANDS_H

#include "commands/command.h"

/* The context is the pt_canvas. */
extern const pt_command pt_viewport_commands[];

/* Ghosts and the motion path. The context is the pt_viewport. */
extern const pt_command pt_motion_overlay_commands[];

#endif
