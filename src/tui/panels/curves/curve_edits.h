/* The curve editor's edits, each of which runs a command for the chosen property. Those of the selected key
 * need the view to have channels. A command changes the document, but not what an open view shows. */
#ifndef PT_TUI_PANELS_CURVES_CURVE_EDITS_H
#define PT_TUI_PANELS_CURVES_CURVE_EDITS_H

#include "tui/panels/curves/curve_view.h"

/* Which undo step an edit joins: that of a held key, or else that of the drag in progress. */
typedef struct pt_curve_gesture {
    const pt_curve_view *view;
    pt_key key; /* PT_KEY_NONE for the mouse */
} pt_curve_gesture;

/* A value is first brought into its property's range. */
void pt_curve_edit_value(pt_curve_gesture gesture, int channel, float value);

/* `handle` is not PT_HANDLE_KEY. */
void pt_curve_edit_slope(pt_curve_gesture gesture, pt_curve_handle handle, int channel, float slope);

/* To another time, and no further than the frames beside the neighbouring keys. */
void pt_curve_edit_time(pt_curve_gesture gesture, float time);

void pt_curve_edit_ease(pt_curve_gesture gesture, pt_tangent_side side, float amount);
void pt_curve_edit_overshoot(pt_curve_gesture gesture, pt_tangent_side side, float amount);
void pt_curve_edit_interpolation(pt_curve_gesture gesture, pt_interpolation mode);
void pt_curve_edit_insert(pt_curve_gesture gesture, float time);
void pt_curve_edit_delete(pt_curve_gesture gesture);

/* Opens the prompt with the command that sets the selected handle, and `typed` or else its present number. */
void pt_curve_edit_at_prompt(const pt_curve_view *view, pt_key typed);

/* Selects a key and, unless the action is playing, goes to it. */
void pt_curve_go_to_key(const pt_curve_view *view, int key);

#endif
