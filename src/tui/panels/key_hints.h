/* The status bar's lower row when there is no message: the keys that matter most for the mode and the
 * selection. */
#ifndef PT_TUI_PANELS_KEY_HINTS_H
#define PT_TUI_PANELS_KEY_HINTS_H

#include "tui/panels/panel.h"

void pt_key_hints_draw(const pt_panel_context *context, pt_area area);

#endif
