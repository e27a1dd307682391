/* Time across the columns of a panel: the mapping both ways, the ruler, and the keys and the mouse that move
 * the view. */
#ifndef PT_TUI_PANELS_TIME_AXIS_H
#define PT_TUI_PANELS_TIME_AXIS_H

#include "anim/frame_grid.h"
#include "tui/panels/panel.h"

/* The span's first time is at the centre of the first column, and its last at the centre of the last. */
typedef struct pt_time_axis {
    pt_frame_grid grid;
    pt_time_range span;
    int column, columns; /* on the screen */
} pt_time_axis;

/* The columns that a panel keeps for labels at its left, so that the axes of stacked panels line up. */
static inline int pt_time_axis_margin(pt_area area)
{
    return pt_clamp(area.columns * 3 / 10, 13, 26);
}

/* The shared view's span over the columns of an area, which needs two or more. */
pt_time_axis pt_time_axis_of_view(const pt_panel *panel, pt_area area);

/* In cells from the screen's left, where a cell's centre is at a half. Either may lie outside the axis. */
double pt_time_axis_x(const pt_time_axis *axis, double time);
double pt_time_axis_time(const pt_time_axis *axis, double x);

/* The screen's column of a time. A time outside the axis gives the column just outside that end. */
int pt_time_axis_column(const pt_time_axis *axis, float time);

/* The whole frame, from 0 on, that is nearest to a position in cells from the screen's left. */
double pt_time_axis_frame(const pt_time_axis *axis, double x);

/* The frames from one of the ruler's numbers to the next. */
double pt_time_axis_label_step(const pt_time_axis *axis);

/* Fills one row of the screen with frame numbers, the play range and the playhead with its frame. */
void pt_time_axis_draw_ruler(const pt_time_axis *axis, const pt_panel *panel, int row);

/* Goes to the frame at a position in cells from the screen's left. */
void pt_time_axis_scrub(const pt_time_axis *axis, const pt_panel *panel, double x);

/* + and - zoom, 0 shows all, H and L scroll, and { and } set the play range. False for any other key. */
bool pt_time_axis_press_key(const pt_panel *panel, pt_key key);

/* The wheel zooms about the pointer, and scrolls with a modifier or sideways. False for any other button. */
bool pt_time_axis_turn_wheel(const pt_time_axis *axis, const pt_panel *panel, pt_panel_mouse mouse);

#endif
