/* Storing the active object's pose, and the influences of its constraints, as keys of the current action. */
#ifndef PT_EDITOR_KEYING_H
#define PT_EDITOR_KEYING_H

#include "anim/correction.h"
#include "editor/editor.h"

/* Stores the pose before its constraints, with their influences and the morph weights, at a time. A new
 * action is started if none is current. A mask limits the joints. The unkeyed edits of what was stored are
 * dropped. */
pt_status pt_editor_store_key(pt_editor *editor, const pt_bone_mask *mask, float time, pt_error *error);

typedef struct pt_key_request {
    const pt_bone_mask *mask;
    float time;
    float advance;    /* seconds to move on afterwards, keeping the pose */
    bool avoids_keys; /* advance neither from a key that was replaced, nor onto another key */
} pt_key_request;

/* pt_editor_store_key, which also goes to the key's time or advances, and tells the user. */
pt_status pt_editor_key_pose(pt_editor *editor, const pt_key_request *request, pt_error *error);

/* Stores the unkeyed edits in the current action as an offset, and drops the edits. */
pt_status pt_editor_store_correction(pt_editor *editor, const pt_correction *correction, pt_error *error);

/* Sets the influence of one of a joint's constraints, as an unkeyed edit. */
pt_status pt_editor_set_influence(pt_editor *editor, int joint, int constraint, float influence,
                                  pt_error *error);

/* Keys a constraint's influence alone, at the current time. */
pt_status pt_editor_key_influence(pt_editor *editor, int joint, int constraint, float influence,
                                  pt_error *error);

#endif
