/* Creates the panels of table.h, and gives out the screen, the focus and the mouse among them. */
#ifndef PT_TUI_PANELS_LAYOUT_H
#define PT_TUI_PANELS_LAYOUT_H

#include "tui/panels/panel.h"

typedef struct pt_layout {
    pt_panel_context context;
    struct pt_layout_slot *slots; /* owned: one for each row of the table */
    pt_panel *dragging;           /* the panel that receives the mouse's motion, or NULL */
    pt_area viewport;             /* what the panels left at the last update */
} pt_layout;

/* The layout must not move afterwards. The caller releases it, also on failure. */
pt_status pt_layout_init(pt_layout *layout, const pt_panel_context *context, pt_error *error);
void pt_layout_release(pt_layout *layout);

/* Adds the commands of the panels in a help section to the editor, under the last title that was registered.
 */
void pt_layout_register_commands(pt_layout *layout, pt_command_table *table, pt_panel_help_section section);

/* Gives each panel its area. Returns true if the viewport's area has changed. */
bool pt_layout_update(pt_layout *layout, int columns, int rows);

void pt_layout_draw(pt_layout *layout);

/* Offers a key to the focused panel, and returns true if it was used. Esc returns the focus to the viewport.
 */
bool pt_layout_press_key(pt_layout *layout, pt_key key);

/* Each returns true if a panel got the event. The position is in cells from the screen's top left. */
bool pt_layout_press_mouse(pt_layout *layout, const pt_mouse *event, float x, float y);
bool pt_layout_drag_mouse(pt_layout *layout, const pt_mouse *event, float x, float y);

#endif
