/* A menu of the choices for a command's first argument, answered with one key. */
#ifndef PT_TUI_DIALOGS_CHOICE_MENU_H
#define PT_TUI_DIALOGS_CHOICE_MENU_H

#include "tui/controls/command_runner.h"

/* A zeroed menu is closed. */
typedef struct pt_choice_menu {
    const pt_command *command;
} pt_choice_menu;

/* Shows the choices as a notice. Fails unless the line names a command whose first argument is a choice. */
pt_status pt_choice_menu_open(pt_choice_menu *menu, const pt_call *call, const char *line);

/* Closes the menu, and runs the command if the key is the first letter of a choice. */
void pt_choice_menu_press(pt_choice_menu *menu, pt_command_runner *runner, pt_key key);

#endif
