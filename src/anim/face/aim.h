/* Finding the gaze with which a posed character looks at a point. */
#ifndef PT_ANIM_FACE_AIM_H
#define PT_ANIM_FACE_AIM_H

#include "anim/face/gaze.h"

/* Where the eyes are on the head. It holds for any pose. */
typedef struct pt_eye_mount {
    pt_eyes eyes;
    int head;                  /* the bone that carries the eyes, or PT_NO_BONE for the armature */
    pt_vec3 centres[PT_SIDES]; /* in the body's space at rest */
} pt_eye_mount;

/* False if the object has no eyes that a gaze can move. */
bool pt_eye_mount_find(const pt_object *object, pt_eye_mount *mount);

/* The gaze toward a world position, which may be further than the eyes can turn. `own` are the bones' locals
 * without any gaze; the rotation that they give the eyes is allowed for. */
pt_gaze pt_gaze_toward(const pt_eye_mount *mount, const pt_skeleton *skeleton, const pt_transform *own,
                       pt_vec3 point);

/* The world rotation of the head that takes its forward direction along a gaze. */
pt_quat pt_head_turn_for(const pt_eye_mount *mount, const pt_skeleton *skeleton, pt_gaze gaze);

#endif
