/* Drawing one frame: the text through ncurses, then the image over cells that ncurses leaves blank. */
#ifndef PT_TUI_DISPLAY_H
#define PT_TUI_DISPLAY_H

#include "tui/poser_parts.h"

/* Draws what the dirty flags name, clears them, and queues the bytes for the terminal. */
pt_status pt_display_draw(pt_poser *poser, pt_error *error);

/* `redraw`. The context is the pt_poser. */
extern const pt_command pt_display_commands[];

#endif
