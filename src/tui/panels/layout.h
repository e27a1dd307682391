/* Creates the panels of table.h, and gives out the screen, the focus and the mouse among them. */
#ifndef PT_TUI_PANELS_LAYOUT_H
#define PT_TUI_PANELS_LAYOUT_H

#include "tui/panels/tiling.h"

/* The commands that are made from a panel's type. */
typedef struct pt_panel_commands {
    char toggle_name[48];
    pt_command list[3]; /* toggle, focus, and the zeroed entry that ends them */
} pt_panel_commands;

typedef struct pt_layout {
    pt_panel_context context;
    pt_panel_commands *commands; /* owned, as are context.panels: one for each row of the table */
    pt_panel *dragging;          /* the panel that receives the mouse's motion, or NULL */
    pt_dock_side dock_side;

    /* At the last update. */
    int screen_rows;
    pt_area viewport; /* what the panels left */
    bool has_changed; /* an area has, since pt_layout_update last returned */
} pt_layout;

/* The layout must not move afterwards. The caller releases it, also on failure. */
pt_status pt_layout_init(pt_layout *layout, const pt_panel_context *context, pt_error *error);
void pt_layout_release(pt_layout *layout);

/* Gives each panel its area. Where room is short, the panels that were used last get it, and a message names
 * a panel that has to give way. Returns true if any area has changed. */
bool pt_layout_update(pt_layout *layout, int columns, int rows);

/* Makes the focused panel larger or smaller by a step, or else the viewport. False if it is at its limit. */
bool pt_layout_resize(pt_layout *layout, int direction);

/* What has to follow the screen's own bytes is appended to `images`. */
void pt_layout_draw(pt_layout *layout, pt_buffer *images);

/* As pt_canvas_clear and pt_canvas_sharpen_time, for the panels' images. */
void pt_layout_clear_images(pt_layout *layout);
double pt_layout_sharpen_time(const pt_layout *layout);

/* Offers a key to the focused panel, and returns true if it was used. An Esc that the panel does not use
 * returns the focus to the viewport.
 */
bool pt_layout_press_key(pt_layout *layout, pt_key key);

/* Each returns true if a panel got the event. The position is in cells from the screen's top left. */
bool pt_layout_press_mouse(pt_layout *layout, const pt_mouse *event, float x, float y);
bool pt_layout_drag_mouse(pt_layout *layout, const pt_mouse *event, float x, float y);

#endif
