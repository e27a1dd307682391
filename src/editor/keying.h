/* Storing the active object's pose, or one of its properties, as keys of the current action. */
#ifndef PT_EDITOR_KEYING_H
#define PT_EDITOR_KEYING_H

#include "anim/correction.h"
#include "editor/editor.h"

/* Stores the pose before its constraints, and every edited property, at a time. A new
 * action is started if none is current. A mask limits the joints. The unkeyed edits of what was stored are
 * dropped. */
pt_status pt_editor_store_key(pt_editor *editor, const pt_bone_mask *mask, float time, pt_error *error);

typedef struct pt_key_request {
    const pt_bone_mask *mask;
    float time;
    float advance;    /* seconds to move on afterwards, keeping the pose */
    bool avoids_keys; /* advance neither from a key that was replaced, nor onto another key */
} pt_key_request;

/* pt_editor_store_key, which also goes to the key's time or advances, and tells the user. For a prop
 * and no mask, it stores the placement too. */
pt_status pt_editor_key_pose(pt_editor *editor, const pt_key_request *request, pt_error *error);

/* Stores the unkeyed edits in the current action as an offset, and drops the edits. */
pt_status pt_editor_store_correction(pt_editor *editor, const pt_correction *correction, pt_error *error);

/* Keys one property alone at the current time, with `width` floats, and drops its unkeyed edit. */
pt_status pt_editor_key_property(pt_editor *editor, pt_property_path path, int width, const float *value,
                                 pt_error *error);

/* Keys one morph or expression as it is seen, and as pt_editor_store_key would: a new curve is at rest at the
 * body's neighbouring keys. */
pt_status pt_editor_key_face_edit(pt_editor *editor, pt_property_path path, pt_error *error);

/* pt_editor_key_property at any time. */
pt_status pt_editor_key_property_at(pt_editor *editor, pt_property_path path, int width, const float *value,
                                    float time, pt_error *error);

/* Removes all of a property's keys from the current action. */
pt_status pt_editor_clear_property(pt_editor *editor, pt_property_path path, int width, pt_error *error);

/* Sets a tangent of a property's key at the current time. Fails if there is no such key. */
pt_status pt_editor_set_tangent(pt_editor *editor, pt_property_path path, int width, pt_tangent_side side,
                                const float *tangent, pt_error *error);

#endif
