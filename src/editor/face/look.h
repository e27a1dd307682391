/* Aiming the active object's eyes. Each function fails if the object has no eyes that can move. */
#ifndef PT_EDITOR_FACE_LOOK_H
#define PT_EDITOR_FACE_LOOK_H

#include "editor/editor.h"

typedef enum pt_look_target_kind {
    PT_LOOK_AHEAD,
    PT_LOOK_AT_POINT,
    PT_LOOK_AT_BONE,
    PT_LOOK_AT_CAMERA
} pt_look_target_kind;

typedef struct pt_look_target {
    pt_look_target_kind kind;
    pt_vec3 point;       /* in the world */
    pt_bone_handle bone; /* PT_NO_BONE stands for the object: its eyes, its head or else its origin */
} pt_look_target;

/* Sets the gaze, as an unkeyed edit. The head and neck first take a share of the turn, from 0 to 1. */
pt_status pt_editor_look(pt_editor *editor, const pt_look_target *target, float head_share, pt_error *error);

/* Keys the gaze on each frame of a range of the current action, so that the eyes stay on the target while it
 * and the head move. */
pt_status pt_editor_look_during(pt_editor *editor, const pt_look_target *target, pt_time_range range,
                                pt_error *error);

/* Whether the joint is one of the eyes that a gaze turns. */
bool pt_editor_is_eye(const pt_editor *editor, int joint);

#endif
