/* The dialogs, which take every key while they are open, and the commands that open them. */
#ifndef PT_TUI_DIALOGS_DIALOGS_H
#define PT_TUI_DIALOGS_DIALOGS_H

#include "tui/dialogs/choice_menu.h"
#include "tui/dialogs/pager.h"
#include "tui/dialogs/prompt.h"

/* Zeroed dialogs are all closed. */
typedef struct pt_dialogs {
    pt_prompt prompt;
    pt_pager pager;
    pt_choice_menu menu;
} pt_dialogs;

void pt_dialogs_release(pt_dialogs *dialogs);

/* The context is the pt_dialogs. */
extern const pt_command pt_dialog_commands[];

#endif
