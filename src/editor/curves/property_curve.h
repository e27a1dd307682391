/* One property's curve in the action that plays it: finding it, and editing its keys by their channels. An
 * edit drops the property's unkeyed edit, which would hide it. */
#ifndef PT_EDITOR_CURVES_PROPERTY_CURVE_H
#define PT_EDITOR_CURVES_PROPERTY_CURVE_H

#include "anim/channels.h"
#include "editor/editor.h"
#include "model/property_access.h"

typedef struct pt_curve_target {
    pt_property_handle handle;
    pt_euler_order order; /* of a rotation's angles */
} pt_curve_target;

/* The handle, moved to the object whose action has the curve if the property is the scene's. */
pt_property_handle pt_curve_owner(const pt_document *document, pt_property_handle handle);

/* NULL if the current action has no keys of the property. */
const pt_curve *pt_property_curve(const pt_document *document, pt_property_handle handle);

/* A joint's angles are its change from rest, as `local` takes them. An object's are in its parent's space. */
pt_euler_frame pt_curve_target_frame(const pt_document *document, pt_curve_target target);

/* Fails if the property has no keys. On success the caller releases the channels. */
pt_status pt_editor_channels(const pt_editor *editor, pt_curve_target target, pt_channels *channels,
                             pt_error *error);

/* Makes the curve writable. Fails if the property has no keys. */
pt_status pt_editor_edit_curve(pt_editor *editor, pt_property_handle handle, pt_curve **curve,
                               pt_error *error);

/* Adds a key that leaves the motion as it is. At the current time, an unkeyed edit is keyed instead. */
pt_status pt_editor_insert_curve_key(pt_editor *editor, pt_property_handle handle, float time,
                                     pt_error *error);

typedef enum pt_key_part { PT_KEY_PART_IN, PT_KEY_PART_OUT, PT_KEY_PART_VALUE } pt_key_part;

enum { PT_ALL_CHANNELS = -1 };

typedef struct pt_key_change {
    float time;
    pt_key_part part;
    int channel;          /* or PT_ALL_CHANNELS */
    const float *numbers; /* one, or one for each channel */
    float fade; /* seconds on either side, over which other keys take less and less of a value's change */
} pt_key_change;

/* Sets a key's value or its slope on one side. A value needs no key to be there yet. */
pt_status pt_editor_change_curve_key(pt_editor *editor, pt_curve_target target, const pt_key_change *change,
                                     pt_error *error);

/* A key cannot pass another. The playhead moves along if it is on the key. */
pt_status pt_editor_move_curve_key(pt_editor *editor, pt_property_handle handle, float time, float offset,
                                   pt_error *error);

pt_status pt_editor_delete_curve_keys(pt_editor *editor, pt_property_handle handle, pt_time_range range,
                                      pt_error *error);

pt_status pt_editor_interpolate_curve(pt_editor *editor, pt_property_handle handle, pt_time_range range,
                                      pt_interpolation mode, pt_error *error);

/* The error for a range in which a curve has no key. */
pt_status pt_fail_no_curve_key(pt_time_range range, pt_error *error);

#endif
