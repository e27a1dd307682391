/* Turning a gaze into the rotations of eye bones. Directions are in the body's axes at rest, which the head
 * carries along: X is to the character's left, Y up and Z forward. */
#ifndef PT_ANIM_FACE_GAZE_H
#define PT_ANIM_FACE_GAZE_H

#include "model/object.h"
#include "rig/skeleton.h"

typedef enum pt_eye_kind {
    PT_EYES_NONE,
    PT_EYES_AIMED,       /* bones that point at the target */
    PT_EYES_MAPPED,      /* a VRM's bones, which turn by its range maps */
    PT_EYES_EXPRESSIONS, /* a VRM's look presets */
    PT_EYES_MORPHS,      /* pt_face.eye_morphs */
} pt_eye_kind;

typedef struct pt_eyes {
    pt_eye_kind kind;
    int bones[PT_SIDES]; /* valid if pt_eyes_are_bones */
} pt_eyes;

/* Eye bones are found by their humanoid roles, or else by their names. */
pt_eyes pt_object_eyes(const pt_object *object);

static inline bool pt_eyes_are_bones(const pt_eyes *eyes)
{
    return eyes->kind == PT_EYES_AIMED || eyes->kind == PT_EYES_MAPPED;
}

static inline bool pt_gaze_is_ahead(pt_gaze gaze)
{
    return gaze.yaw == 0 && gaze.pitch == 0 && gaze.convergence == 0;
}

/* The gaze along a direction of any length, with no convergence, and the unit direction of a gaze. */
pt_gaze pt_gaze_along(pt_vec3 direction);
pt_vec3 pt_gaze_direction(pt_gaze gaze);

/* The nearest gaze that the eyes can follow. */
pt_gaze pt_eyes_clamp(const pt_object *object, const pt_eyes *eyes, pt_gaze gaze);

/* From a bone's space to the body's, with the armature at rest. The bone may be PT_NO_BONE. */
pt_affine pt_bone_into_body(const pt_armature *armature, int bone);

/* How far one eye of an animated object turns in each direction, of which at most two are not 0: in degrees,
 * or as weights for eyes that are not bones. */
void pt_eye_amounts(const pt_object *object, const pt_eyes *eyes, pt_side side,
                    float amounts[PT_EYE_DIRECTIONS]);

/* Adds an animated object's gaze to the local rotations of its eye bones, and updates the skeleton. */
void pt_skeleton_apply_gaze(pt_skeleton *skeleton, const pt_object *object);

#endif
