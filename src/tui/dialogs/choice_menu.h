/* A menu of command lines, answered with one key. */
#ifndef PT_TUI_DIALOGS_CHOICE_MENU_H
#define PT_TUI_DIALOGS_CHOICE_MENU_H

#include "tui/controls/command_runner.h"

enum { PT_MAX_MENU_ENTRIES = 16 };

typedef struct pt_menu_entry {
    char key;
    char label[24];
    char line[64];
} pt_menu_entry;

/* A menu with no entries is closed. */
typedef struct pt_choice_menu {
    pt_menu_entry entries[PT_MAX_MENU_ENTRIES];
    int count;
} pt_choice_menu;

/* Does nothing if the menu is full. */
void pt_choice_menu_add(pt_choice_menu *menu, char key, const char *label, const char *line);

/* Offers the choices for a command's first argument by their first letters, as a notice. Fails unless the
 * line names a command whose first argument is a choice. */
pt_status pt_choice_menu_open(pt_choice_menu *menu, const pt_call *call, const char *line);

/* Closes the menu, and runs the line of the first entry that has the key. */
void pt_choice_menu_press(pt_choice_menu *menu, pt_command_runner *runner, pt_key key);

#endif
