/* The commands that open, focus and resize panels. */
#ifndef PT_TUI_PANELS_LAYOUT_COMMANDS_H
#define PT_TUI_PANELS_LAYOUT_COMMANDS_H

#include "tui/panels/layout.h"

/* Adds the commands of the panels in a help section, under the last title that was registered. The layout's
 * own commands come with PT_PANEL_HELP_VIEW. */
void pt_layout_register_commands(pt_layout *layout, pt_command_table *table, pt_panel_help_section section);

#endif
