/* The dope sheet panel's state, and its rows as they are folded and scrolled. */
#ifndef PT_TUI_PANELS_SHEET_SHEET_VIEW_H
#define PT_TUI_PANELS_SHEET_SHEET_VIEW_H

#include "tui/panels/sheet/key_drag.h"

typedef enum pt_sheet_gesture {
    PT_SHEET_IDLE,
    PT_SHEET_KEY_BOX,   /* a box from the anchor to the cursor, until it is ended */
    PT_SHEET_SHIFT_BOX, /* the same, while arrows are pressed with Shift */
    PT_SHEET_MOUSE_BOX,
    PT_SHEET_DRAG,
    PT_SHEET_SCRUB,
    PT_SHEET_PLAY_RANGE,
} pt_sheet_gesture;

/* Rows are remembered by their full names, since edits add and remove rows. */
typedef struct pt_sheet_panel_state {
    const char *const *toggled_rows; /* an owned block of links: the rows that are not folded as they start */
    pt_buffer cursor_name;
    int cursor, top; /* among the visible rows */

    int step;                  /* the frames that a key press moves by */
    bool replaces;             /* moved keys overwrite those in their way */
    bool is_selection_implied; /* an edit selected the key at the cursor for want of a selection */

    pt_sheet_gesture gesture;
    pt_buffer anchor_name; /* of a box */
    float anchor_time;
    pt_select_mode box_mode;
    pt_key_drag drag; /* its axis is that of any mouse gesture */
} pt_sheet_panel_state;

typedef struct pt_sheet_view {
    pt_panel *panel;
    pt_sheet_panel_state *state;
    pt_sheet sheet;
    int *visible; /* rows of the sheet */
    int visible_count;
    pt_area body; /* the lines with rows, between the ruler and the footer */
    pt_time_axis axis;
} pt_sheet_view;

/* False if memory runs out. The caller releases the view's sheet either way. */
bool pt_sheet_view_open(pt_sheet_view *view, pt_panel *panel);

static inline const pt_sheet_row *pt_sheet_view_cursor_row(const pt_sheet_view *view)
{
    return &view->sheet.rows[view->visible[view->state->cursor]];
}

static inline const char *pt_sheet_view_cursor_name(const pt_sheet_view *view)
{
    return pt_buffer_text(&view->state->cursor_name);
}

/* Puts the cursor on a visible row, or the nearest, and tells the curve editor. A joint of the active object
 * becomes the active joint. */
void pt_sheet_view_move_cursor(pt_sheet_view *view, int index);

/* The summary stays in the body's first line, and the other rows scroll. */
void pt_sheet_view_scroll_to_cursor(pt_sheet_view *view);

/* The visible row in a line of the body, which may be past the last row. */
static inline int pt_sheet_view_index_at(const pt_sheet_view *view, int line)
{
    return line == 0 ? 0 : view->state->top + line;
}

bool pt_sheet_view_is_folded(const pt_sheet_view *view, int row);

/* Folds or unfolds the cursor's row. On a row that cannot fold, activates its object and its joint. */
void pt_sheet_view_enter_row(pt_sheet_view *view);

/* Selects from the anchor to the cursor's row and this time. */
void pt_sheet_view_select_box(pt_sheet_view *view, float time);
void pt_sheet_view_start_box(pt_sheet_view *view, pt_sheet_gesture gesture, pt_select_mode mode, float time);

/* The panel's handlers, in sheet_keyboard.c and sheet_mouse.c. */
bool pt_sheet_press_key(pt_panel *panel, pt_key key);
bool pt_sheet_use_mouse(pt_panel *panel, pt_panel_mouse mouse);
extern const pt_panel_key pt_sheet_keys[];

#endif
