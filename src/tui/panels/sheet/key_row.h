/* Draws the keys or the contacts of some tracks in one row of the screen. */
#ifndef PT_TUI_PANELS_SHEET_KEY_ROW_H
#define PT_TUI_PANELS_SHEET_KEY_ROW_H

#include "editor/keys/sheet.h"
#include "tui/panels/time_axis.h"

/* The keys in one column. */
typedef struct pt_key_cell {
    pt_time_range times; /* of the earliest and the latest */
    bool has_keys, has_contact_ends;
    bool has_selected, has_unselected;
} pt_key_cell;

/* One cell for each column of the axis, in the sheet's arena. Takes time by the columns, however many keys
 * there are. NULL if memory runs out. */
pt_key_cell *pt_key_cells(pt_sheet *sheet, pt_index_run tracks, const pt_time_axis *axis);

/* Whether the tracks are all of contacts, and so are drawn as bars. */
bool pt_key_row_has_bars(const pt_sheet *sheet, pt_index_run tracks);

typedef struct pt_key_row {
    pt_index_run tracks;
    int row; /* of the screen */
    pt_rgba background;
    bool names_bars; /* each bar has its joint's name in it */
} pt_key_row;

void pt_key_row_draw(const pt_panel *panel, pt_sheet *sheet, const pt_time_axis *axis, const pt_key_row *row);

/* A name without a prefix such as "mixamorig:". */
const char *pt_name_without_prefix(const char *name);

#endif
