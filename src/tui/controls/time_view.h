/* What the dope sheet and the curve editor share: the span of time that they show, and the active row. */
#ifndef PT_TUI_CONTROLS_TIME_VIEW_H
#define PT_TUI_CONTROLS_TIME_VIEW_H

#include "editor/editor.h"

/* What the dope sheet's cursor is on, for the curve editor to follow. */
typedef struct pt_active_row {
    unsigned serial; /* goes up when the cursor moves to another row; 0 until then */
    int object;
    pt_property property; /* of the row's first curve, or PT_ROTATION if the row has a bone's rotation */
    char bone[256];       /* of that curve's path; empty for the object or the scene */
    char name[256];       /* of that curve's morph or expression; otherwise empty */
} pt_active_row;

/* A zeroed view shows the whole shot. */
typedef struct pt_time_view {
    double first, length; /* seconds; the length is 0 unless the view is zoomed */
    float followed_time;  /* the playhead at the last update */
    int action;           /* the first object's at the last update */
    pt_active_row active_row;
} pt_time_view;

/* The whole shot and the playhead, in whole seconds, so that the scale does not shift with every key. */
pt_time_range pt_time_view_whole(const pt_editor *editor);

/* The span to draw. The view first turns a page if the playhead has moved out of it, and shows all again if
 * another action has been chosen. */
pt_time_range pt_time_view_update(pt_time_view *view, const pt_editor *editor);

/* Shows a span, widened to a few frames if need be. The span of the whole shot ends the zoom. */
void pt_time_view_show(pt_time_view *view, const pt_editor *editor, pt_time_range span);

/* A factor above 1 zooms in. The time `pivot` stays where it is on the screen. */
void pt_time_view_zoom(pt_time_view *view, const pt_editor *editor, double factor, float pivot);

/* By a fraction of the visible span; positive is later. */
void pt_time_view_scroll(pt_time_view *view, const pt_editor *editor, double fraction);

#endif
