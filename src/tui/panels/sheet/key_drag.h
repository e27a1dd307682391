/* Picking keys and contacts with the mouse and dragging them in time, in the dope sheet or the timeline. */
#ifndef PT_TUI_PANELS_SHEET_KEY_DRAG_H
#define PT_TUI_PANELS_SHEET_KEY_DRAG_H

#include "editor/keys/sheet_selection.h"
#include "tui/panels/time_axis.h"

/* Runs `sheet select` for the rows from `row` to `last_row`, which are full names. A NULL range is all of
 * time. */
void pt_run_key_selection(const pt_panel *panel, const char *row, const char *last_row,
                          const pt_time_range *range, pt_select_mode mode);

typedef struct pt_key_hit {
    int row;             /* of the sheet */
    pt_time_range times; /* of the keys in the cell, or of a whole contact */
    bool is_selected;
} pt_key_hit;

/* What a row of the sheet has at a position, in cells from the screen's left. False for nothing. */
bool pt_key_hit_find(pt_sheet *sheet, int row, const pt_time_axis *axis, double x, pt_key_hit *hit);

void pt_key_hit_select(const pt_panel *panel, const pt_sheet *sheet, const pt_key_hit *hit,
                       pt_select_mode mode);

typedef enum pt_key_drag_kind { PT_KEY_DRAG_MOVE, PT_KEY_DRAG_FIRST, PT_KEY_DRAG_LAST } pt_key_drag_kind;

/* Set the first four members at the press. */
typedef struct pt_key_drag {
    pt_key_drag_kind kind; /* all the selected keys move, or one end of them, which scales the rest */
    pt_time_axis
        axis; /* as it was at the press: moving the last key must not change the scale under the pointer */
    double press_x;
    bool replaces;

    double frames; /* by which the keys have been moved so far */
    bool has_undo_step;
} pt_key_drag;

/* Moves the selected keys by whole frames, as one undo step. They wait while something is in the way. */
void pt_key_drag_to(pt_key_drag *drag, const pt_panel *panel, double x);

#endif
