/* Sends each mouse event to the pager, a panel or the viewport. */
#ifndef PT_TUI_MOUSE_H
#define PT_TUI_MOUSE_H

#include "tui/poser_parts.h"

void pt_mouse_dispatch(pt_poser *poser, const pt_mouse *event);

/* Ends any drag, with no click. */
void pt_mouse_cancel_drag(pt_poser *poser);

#endif
