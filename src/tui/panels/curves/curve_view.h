/* What the curve editor shows, worked out from its state and the document before each frame, key and mouse
 * event. Positions are in cells from the screen's top left, where a cell's centre is at a half. */
#ifndef PT_TUI_PANELS_CURVES_CURVE_VIEW_H
#define PT_TUI_PANELS_CURVES_CURVE_VIEW_H

#include "editor/curves/property_curve.h"
#include "render/pen.h"
#include "tui/panels/curves/curve_list.h"
#include "tui/panels/curves/value_axis.h"
#include "tui/panels/time_axis.h"

enum { PT_SHOWN_CHANNELS = 3, PT_VALUE_LABEL_COLUMNS = 5 };

/* The part of the selected key that q, w and e change. */
typedef enum pt_curve_handle {
    PT_HANDLE_IN = PT_TANGENT_IN,
    PT_HANDLE_OUT = PT_TANGENT_OUT,
    PT_HANDLE_KEY,
    PT_HANDLE_BOTH,
} pt_curve_handle;

typedef struct pt_curve_drag {
    enum { PT_CURVE_DRAG_NONE, PT_CURVE_DRAG_PLAYHEAD, PT_CURVE_DRAG_HANDLE } kind;
    pt_point start;   /* of the pointer */
    pt_point grabbed; /* where the key or the handle was */
    bool has_undo_step;
} pt_curve_drag;

/* What the editor had when the curve editor last looked. A change in any makes it follow. */
typedef struct pt_followed_selection {
    pt_curve_entry entry;
    unsigned row_serial;
    float time;
} pt_followed_selection;

typedef struct pt_curve_editor_state {
    pt_curve_entry chosen;
    const char *joint; /* owned, or NULL: whose transform the list starts with */
    pt_euler_order order;
    bool is_new;          /* no channel and no key of it has been selected yet */
    bool is_order_chosen; /* by the user, or by editing in it */
    int channel;
    bool isolates;          /* shows only that channel */
    bool shapes_whole_pose; /* easing and interpolation apply to all keys at the selected key's time */
    float fade;             /* seconds over which nearby keys follow a changed value */
    bool has_opened;
    float key_time;
    pt_curve_handle handle;
    pt_value_range range;
    pt_curve_drag drag;
    pt_followed_selection followed;

    /* Owned, and kept only to save time. */
    pt_channels channels;
    const pt_curve *morphs,
        *morph_source; /* the named morph curves, and the action's curves that they came from */
    pt_picture picture;
} pt_curve_editor_state;

typedef struct pt_curve_view {
    pt_panel *panel;
    pt_curve_editor_state *state;
    pt_editor *editor;
    const pt_curve_entry *entries; /* owned */
    int entry;                     /* the chosen one's index */
    pt_property_handle handle;
    float step;

    const pt_channels *channels; /* NULL if the property has no keys */
    pt_channel_run editable;     /* by q, w and e */
    pt_channel_run shown;
    int key; /* the selected one */

    pt_area list, plot;
    int list_top; /* the entry in the list's first row */
    pt_time_axis axis;
} pt_curve_view;

/* False if memory runs out. The caller closes the view either way. */
bool pt_curve_view_open(pt_curve_view *view, pt_panel *panel);
void pt_curve_view_close(pt_curve_view *view);

/* Takes effect when a view is next opened. */
void pt_curve_editor_choose(pt_curve_editor_state *state, const pt_curve_entry *entry);

/* Makes the editor's present selection and time count as seen, so that the curve editor does not follow them.
 */
void pt_curve_editor_catch_up(pt_panel *panel);

void pt_curve_editor_release(pt_curve_editor_state *state);

pt_point pt_curve_view_point(const pt_curve_view *view, float time, float value);
float pt_curve_view_value_at(const pt_curve_view *view, float y);

/* The distance between the values that have a label and a line. */
double pt_curve_view_tick(const pt_curve_view *view);

/* The keys in the visible span: from `first` up to `end`. */
void pt_curve_view_visible_keys(const pt_curve_view *view, int *first, int *end);

/* These are for the selected key. Its handle's reach is in seconds, negative before the key, and 0 if that
 * side has no tangent. */
float pt_curve_view_key_time(const pt_curve_view *view);
float pt_curve_view_reach(const pt_curve_view *view, pt_tangent_side side);
float pt_curve_view_slope(const pt_curve_view *view, pt_tangent_side side, int channel);

/* Where the next key is less than a column away, a handle shows only while the tangents are being edited. */
bool pt_curve_view_shows_handle(const pt_curve_view *view, pt_tangent_side side);

/* Its ease on one side, which for an eased segment is 1 unless it was set. */
float pt_curve_view_ease(const pt_curve_view *view, pt_tangent_side side);

/* Where a handle is drawn. It is shortened to stay within the plot. */
pt_point pt_curve_view_handle(const pt_curve_view *view, pt_tangent_side side, int channel);

#endif
