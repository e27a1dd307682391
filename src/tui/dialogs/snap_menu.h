/* The menu of ways to snap, drop and sit. It offers only those that suit the selection, so it fits 80
 * columns. */
#ifndef PT_TUI_DIALOGS_SNAP_MENU_H
#define PT_TUI_DIALOGS_SNAP_MENU_H

#include "tui/dialogs/choice_menu.h"

pt_status pt_snap_menu_open(pt_choice_menu *menu, const pt_call *call);

#endif
